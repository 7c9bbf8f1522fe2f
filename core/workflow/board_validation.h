#pragma once
// The paper's fourth stage: what a real board did, as its user logged it.

#include "report/board_figures.h"
#include "workflow/hardware.h"

namespace softsensor {

struct ValidatedBuild {
    BuildRecord build;
    BoardResults results;
    std::vector<std::string> notes;  // What was skipped in the logs.
};

/// Compares logs of outputs and of power with a circuit, which it synthesises if need be, and stores the result.
/// Outputs replace earlier outputs, and power earlier power. A mismatch is a result: see mismatchOf.
Result<ValidatedBuild> importBoardLogs(Project& project, const BuildRequest& request,
                                       std::span<const std::filesystem::path> logs, const ReadOptions& options,
                                       const Toolbox& tools, const JobContext& job);

/// Empty if nothing was imported for this build.
Result<BoardResults> loadBoardResults(const Project& project, BuildId build);

}  // namespace softsensor
