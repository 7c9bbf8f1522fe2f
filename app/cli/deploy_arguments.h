#pragma once

#include "workflow/board_programming.h"
#include "workflow/model_export.h"
#include "workflow/slurm_sweep.h"

namespace softsensor::cli {

/// Of export, program, validate, merge and train --slurm.
struct DeployArguments {
    ExportFormat format{};
    ProgrammingOptions programming;
    bool isConfirmed = false;
    std::vector<std::filesystem::path> files;  // The logs to import, or the shards to merge.
    std::optional<int> slurmTasks;
    std::vector<std::string> sbatchOptions;
};

}  // namespace softsensor::cli
