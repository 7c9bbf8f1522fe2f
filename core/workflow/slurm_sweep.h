#pragma once

#include "workflow/training.h"

namespace softsensor {

inline constexpr int kMaxSlurmTasks = 500;

struct SlurmOptions {
    int tasks = 1;
    std::vector<std::string> sbatchOptions;  // As the user gives them: "--time=2:00:00".
    std::filesystem::path program;           // The softsensor command, where the nodes see it too.
};

/// As trainModels, but in the tasks of a Slurm job array, each on a shard in a folder beside the project. It follows
/// them, submits again those that fail, and merges. Called again after an interruption, it carries on.
/// `request.threads` is the cores of each task.
Result<TrainOutcome> trainOnSlurm(Project& project, const TrainRequest& request, const SlurmOptions& options,
                                  const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
