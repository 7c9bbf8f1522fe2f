#pragma once

#include "workflow/hardware.h"
#include "workflow/study.h"
#include "workflow/training.h"

namespace softsensor {

/// A request per device and architecture of the plan.
std::vector<BuildRequest> requestsFor(const ModelChoice& model, const HardwarePlan& plan);

/// Trains the grid on the project's data sets (all, if `datasets` is empty), then verifies and synthesises what the
/// plan asks for. Repeats nothing that the project holds.
Result<std::vector<BuildRecord>> trainAndBuild(Project& project, const std::vector<DatasetId>& datasets,
                                               const Grid& grid, const HardwarePlan& hardware, const Toolbox& tools,
                                               const TrainObserver& observer, const JobContext& job);

struct Deliverables {
    std::filesystem::path pdf;
    std::filesystem::path csv;
    std::vector<std::filesystem::path> designFolders;
    std::vector<std::filesystem::path> bitstreams;
};

/// Writes the report as PDF and CSV, and a folder for each build in the project.
Result<Deliverables> exportEverything(const Project& project, const std::filesystem::path& folder, Overwrite overwrite,
                                      const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
