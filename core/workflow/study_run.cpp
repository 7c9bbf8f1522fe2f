#include "workflow/study_run.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/files.h"
#include "report/csv_export.h"
#include "search/ranking.h"
#include "workflow/reporting.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

std::vector<ModelId> modelsToBuild(const ProjectContents& contents, const std::vector<ModelId>& trained, Recipe recipe,
                                   BuildScope scope) {
    std::map<DatasetId, std::vector<ModelId>> byDataset;
    for (const ModelId id : trained) {
        if (const ModelRecord* const model = contents.model(id);
            model != nullptr && !model->spec.isFloat() && model->scores() && model->spec.training.recipe == recipe) {
            byDataset[model->dataset].push_back(id);
        }
    }
    std::vector<ModelId> chosen;
    for (const auto& [dataset, models] : byDataset) {
        if (scope == BuildScope::All) {
            chosen.insert(chosen.end(), models.begin(), models.end());
        } else if (const ModelRecord* const best = bestAmong(contents, models);
                   best != nullptr && scope == BuildScope::Best) {
            chosen.push_back(best->id);
        }
    }
    return chosen;
}

/// A board that is for none of the plan's devices is kept, so that generating the design says so.
std::optional<std::string> boardFor(const std::string& device, const HardwarePlan& plan) {
    const auto suits = [board = findBoard(plan.board.value_or(""))](const std::string& id) {
        const Result<Device> found = findDevice(id);
        return board && found && board->suits(*found);
    };
    return suits(device) || std::ranges::none_of(plan.devices, suits) ? plan.board : std::nullopt;
}

}  // namespace

std::vector<BuildRequest> requestsFor(const ModelChoice& model, const HardwarePlan& plan) {
    std::vector<BuildRequest> requests;
    for (const std::string& device : plan.devices) {
        for (const Architecture architecture : plan.architectures) {
            CircuitOptions options{
                .architecture = architecture, .board = boardFor(device, plan), .clockMhz = plan.clockMhz};
            if (architecture == Architecture::Parallel) {
                options.lanes = plan.lanes;
                options.deadlineUs = plan.deadlineUs;
            }
            if (architecture != Architecture::Unrolled) {
                options.multipliers = plan.multipliers;
            }
            requests.push_back({model, device, options});
        }
    }
    return requests;
}

Result<std::vector<BuildRecord>> trainAndBuild(Project& project, const std::vector<DatasetId>& datasets,
                                               const Grid& grid, const HardwarePlan& hardware, const Toolbox& tools,
                                               const TrainObserver& observer, const JobContext& job) {
    const TrainOutcome trained = TRY(trainModels(project, {.datasets = datasets, .grid = grid}, tools, observer, job));
    const ProjectContents contents = TRY(project.contents());
    std::vector<BuildRequest> requests;
    for (const ModelId model : modelsToBuild(contents, trained.models, grid.training.recipe, hardware.scope)) {
        std::ranges::move(requestsFor({model}, hardware), std::back_inserter(requests));
    }
    return buildModels(project, requests, tools, observer.onProjectChanged, job);
}

Result<Deliverables> exportEverything(const Project& project, const fs::path& folder, Overwrite overwrite,
                                      const Toolbox& tools, const JobContext& job) {
    const ProjectContents contents = TRY(project.contents());
    Deliverables written{.pdf = folder / "report.pdf", .csv = folder / "report.csv"};
    job.onProgress({.stage = "Exporting"});
    for (const BuildRecord& build : contents.builds) {
        const BuildRequest request = requestOf(build.target);
        written.designFolders.push_back(folder / folderNameOf(contents, request));
        if (const auto bitstream =
                TRY(exportDesign(project, request, written.designFolders.back(), overwrite)).bitstream) {
            written.bitstreams.push_back(*bitstream);
        }
    }
    const TemporaryFolder scratch = TRY(TemporaryFolder::make());
    const fs::path draft = scratch.path() / written.pdf.filename();
    TRY(exportReport(project, draft, Overwrite::Anything, tools, job));
    std::string pdf = TRY(readFile(draft));
    TRY(exportFolder(folder,
                     {{written.pdf.filename(), std::move(pdf)}, {written.csv.filename(), comparisonCsv(contents)}},
                     overwrite));
    return written;
}

}  // namespace softsensor
