#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/job.h"

namespace softsensor {

/// No shell sees any of this, so an argument may hold any text.
struct Command {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path folder;  // The working folder. Empty keeps ours.
    std::chrono::seconds timeLimit = std::chrono::minutes(10);
};

struct ProcessResult {
    int exitCode = 0;    // 128 plus the signal's number, if one ended the process.
    std::string output;  // Standard output and standard error, interleaved.
};

/// Waits for the process, and passes the command line and then each line of output to `job.onLog`.
/// Fails if it cannot start, is cancelled or passes its time limit. Its children end with it.
Result<ProcessResult> runProcess(const Command& command, const JobContext& job);

/// As runProcess, but an exit code other than 0 is an error that quotes the end of the output. Returns the output.
Result<std::string> runChecked(const Command& command, const JobContext& job);

}  // namespace softsensor
