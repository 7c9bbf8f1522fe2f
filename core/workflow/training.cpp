#include "workflow/training.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/parallel.h"
#include "data/text.h"
#include "train/sweep.h"

namespace softsensor {
namespace {

/// The folds of one data set that are still to be trained.
struct Backlog {
    DatasetId dataset = 0;
    std::vector<ModelId> models;
    std::vector<FoldTask> tasks;
    std::vector<ModelId> owners;  // Of each task.
};

Result<std::vector<Backlog>> registerModels(Project& project, const TrainRequest& request) {
    const std::vector<ModelSpec> specs = TRY(expandGrid(request.grid));
    const ProjectContents contents = TRY(project.contents());
    std::vector<const DatasetRecord*> datasets;
    for (const DatasetRecord& dataset : contents.datasets) {
        if (!request.datasets.empty() && std::ranges::count(request.datasets, dataset.id) == 0) {
            continue;
        }
        if (request.grid.folds > dataset.info.foldCount()) {
            return failUsage(
                fmt::format("the split of {} has only {} folds", inQuotes(dataset.info.name), dataset.info.foldCount()),
                "Ask for that many or fewer.");
        }
        datasets.push_back(&dataset);
    }
    if (datasets.empty()) {
        return failAt({project.path()}, "the project has no data to train on", "Add a data set first.");
    }
    std::vector<Backlog> backlogs;
    int position = 0;
    for (const DatasetRecord* const dataset : datasets) {
        std::vector<ModelSpec> ours;
        for (const ModelSpec& spec : specs) {
            if (position++ % request.shard.count == request.shard.index - 1) {
                ours.push_back(spec);
            }
        }
        std::vector<ModelId> ids =
            TRY(project.addModels(dataset->id, ours, request.grid.folds.value_or(dataset->info.foldCount())));
        backlogs.push_back({.dataset = dataset->id, .models = std::move(ids)});
    }
    return backlogs;
}

void listMissingFolds(const ProjectContents& contents, Backlog& backlog) {
    for (const ModelId id : backlog.models) {
        const ModelRecord* const model = contents.model(id);
        for (int fold = 0; model != nullptr && fold < model->foldCount; ++fold) {
            if (model->fold(fold) == nullptr) {
                backlog.tasks.push_back({model->spec, fold});
                backlog.owners.push_back(id);
            }
        }
    }
}

}  // namespace

Result<TrainOutcome> trainModels(Project& project, const TrainRequest& request, const Toolbox& tools,
                                 const TrainObserver& observer, const JobContext& job) {
    if (request.grid.training.engine == Engine::Torch) {
        TRY(tools.find(Tool::TorchWorker));  // Before any model is added that could never be trained.
    }
    std::vector<Backlog> backlogs = TRY(registerModels(project, request));
    observer.onProjectChanged();
    const ProjectContents contents = TRY(project.contents());
    TrainOutcome outcome;
    double allWork = 0;
    const auto workOf = [&](const Backlog& backlog) {
        return static_cast<double>(backlog.tasks.size() * contents.dataset(backlog.dataset)->info.rowCount);
    };
    for (Backlog& backlog : backlogs) {
        outcome.models.insert(outcome.models.end(), backlog.models.begin(), backlog.models.end());
        listMissingFolds(contents, backlog);
        allWork += backlog.tasks.empty() ? 0 : workOf(backlog);
    }
    std::erase_if(backlogs, [](const Backlog& backlog) { return backlog.tasks.empty(); });

    double doneWork = 0;
    for (const Backlog& backlog : backlogs) {
        JobContext part = job;
        part.onProgress = [&](const Progress& progress) {
            job.onProgress({progress.stage, (doneWork + progress.fraction.value_or(0) * workOf(backlog)) / allWork});
        };
        const auto onEpoch = [&](const EpochReport& report) {
            observer.onEpoch(
                {backlog.owners[report.task], backlog.tasks[report.task].fold, report.restart, report.loss});
        };
        const auto onFold = [&](std::size_t task, const FoldResult& result) {
            const FoldSummary& summary = result.summary;
            outcome.runs += summary.trainings;
            outcome.epochs += summary.epochs;
            job.onLog(fmt::format("Model {}, fold {}: {}", backlog.owners[task], summary.fold,
                                  summary.failure
                                      ? *summary.failure
                                      : fmt::format("validation MSE {:.4g}", summary.scores.validation.front().mse)));
            return project.storeFold(backlog.owners[task], result).map(observer.onProjectChanged);
        };
        const Dataset dataset = TRY(project.loadDataset(backlog.dataset));
        TRY(trainSweep(dataset, backlog.tasks, request.threads.value_or(availableCores()), tools, {onEpoch, onFold},
                       part));
        doneWork += workOf(backlog);
    }
    return outcome;
}

}  // namespace softsensor
