#pragma once

#include <chrono>
#include <mutex>

#include <nlohmann/json.hpp>

#include "base/job.h"
#include "report/figure.h"

namespace softsensor::cli {

/// Results go to standard output, as text or as one JSON object. Progress and notes go to standard error.
class Console {
public:
    Console(bool asJson, bool verbose, std::stop_token stop);

    const JobContext& job() const { return job_; }
    void note(std::string_view text);
    /// Each on a line of its own, marked as a note.
    void notes(const std::vector<std::string>& texts);

    /// These print nothing when the result is JSON.
    void say(std::string_view text);
    void show(const TextTable& table);

    /// So that a large result is made only in the form that is printed.
    bool printsJson() const { return asJson_; }
    nlohmann::ordered_json& json() { return json_; }
    /// Prints the JSON, if it was asked for.
    void finish();

private:
    void showProgress(const Progress& progress);
    void clearProgress();

    bool asJson_;
    bool isTerminal_;
    JobContext job_;
    nlohmann::ordered_json json_ = nlohmann::ordered_json::object();
    std::mutex mutex_;
    std::string stage_;
    std::chrono::steady_clock::time_point stageStart_;
    std::chrono::steady_clock::time_point lastShown_;
};

template <typename T>
nlohmann::ordered_json orNull(const std::optional<T>& value) {
    return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

}  // namespace softsensor::cli
