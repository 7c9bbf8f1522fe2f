#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace softsensor {

struct Progress {
    std::string stage;               // For a user: "Placing and routing".
    std::optional<double> fraction;  // Of this stage, from 0 to 1, where it can be known.
};

/// How a long call reports and is cancelled. The callbacks may be called from several threads at once.
struct JobContext {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress = [](const Progress&) {};
    std::function<void(std::string_view line)> onLog = [](std::string_view) {};
};

}  // namespace softsensor
