#include "workflow/training.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "train/classifier.h"
#include "train/sweep.h"
#include "workflow/model_choice.h"

namespace softsensor {
namespace {

/// The folds of one data set that are still to be trained.
struct Backlog {
    DatasetId dataset = 0;
    std::vector<ModelId> models;
    std::vector<FoldTask> tasks;
    std::vector<ModelId> owners;  // Of each task.
};

Result<void> checkSuits(const ModelSpec& spec, const DatasetInfo& info) {
    if (!spec.convolutions.empty() && !info.image) {
        return failUsage(fmt::format("convolutions need images, and {} is a table", inQuotes(info.name)),
                         "Leave them out, or choose a data set of images.");
    }
    if (info.image && spec.training.recipe == Recipe::Paper) {
        return failUsage(fmt::format("the paper's recipe is for tables, and {} has images", inQuotes(info.name)),
                         "Use the tuned recipe.");
    }
    if (info.image && !spec.isFloat() && spec.training.start == StartPoint::Scratch) {
        return failUsage("a quantised classifier of images always starts from FP32 weights",
                         "Leave the start as the recipe has it.");
    }
    Random random(0);
    TRY(spec.convolutions.empty() ? Parameters() : randomClassifier(spec, *info.image, 1, random));
    return {};
}

Result<void> listMissingFolds(Project& project, const ProjectContents& contents, Backlog& backlog) {
    for (const ModelId id : backlog.models) {
        const ModelRecord* const model = contents.model(id);
        for (int fold = 0; model != nullptr && fold < model->foldCount; ++fold) {
            if (model->fold(fold) != nullptr) {
                continue;
            }
            FoldTask task{model->spec, fold};
            if (const std::optional<Conversion>& conversion = model->spec.conversion) {
                const auto source = static_cast<ModelId>(conversion->source);
                const FoldSummary* const original =
                    contents.model(source) != nullptr ? contents.model(source)->fold(fold) : nullptr;
                if (original != nullptr && original->failure) {
                    TRY(project.storeFold(id, {.summary = *original}));
                    continue;
                }
                task.source = TRY(loadModel(project, {source, fold})).network;
                task.sourceHistory = original != nullptr ? original->history : std::nullopt;
            }
            backlog.tasks.push_back(std::move(task));
            backlog.owners.push_back(id);
        }
    }
    return {};
}

std::string outcomeOf(const FoldSummary& fold) {
    if (fold.failure) {
        return *fold.failure;
    }
    return fold.scores.accuracy ? fmt::format("validation accuracy {:.2f} %", fold.scores.accuracy->validation)
                                : fmt::format("validation MSE {:.4g}", fold.scores.validation.front().mse);
}

}  // namespace

Result<std::vector<SpecList>> specListsOf(const Project& project, const TrainRequest& request) {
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
        for (const ModelSpec& spec : specs) {
            TRY(checkSuits(spec, dataset.info));
        }
        datasets.push_back(&dataset);
    }
    if (datasets.empty()) {
        return failAt({project.path()}, "the project has no data to train on", "Add a data set first.");
    }
    std::vector<SpecList> lists;
    int position = 0;
    for (const DatasetRecord* const dataset : datasets) {
        std::vector<ModelSpec> ours;
        for (const ModelSpec& spec : specs) {
            if (position++ % request.shard.count == request.shard.index - 1) {
                ours.push_back(spec);
            }
        }
        lists.push_back({dataset->id, std::move(ours), request.grid.folds.value_or(dataset->info.foldCount())});
    }
    return lists;
}

std::size_t countTrained(const ProjectContents& contents, const TrainRequest& request) {
    const std::vector<ModelSpec> specs = expandGrid(request.grid).value_or(std::vector<ModelSpec>());
    std::multimap<std::vector<int>, const ModelSpec*> byShape;
    for (const ModelSpec& spec : specs) {
        byShape.emplace(spec.hidden, &spec);
    }
    return std::ranges::count_if(contents.models, [&](const ModelRecord& model) {
        const auto [first, last] = byShape.equal_range(model.spec.hidden);
        return (request.datasets.empty() || std::ranges::count(request.datasets, model.dataset) > 0) &&
               model.isFinished() &&
               model.foldCount == request.grid.folds.value_or(contents.dataset(model.dataset)->info.foldCount()) &&
               std::any_of(first, last, [&](const auto& entry) { return *entry.second == model.spec; });
    });
}

Result<TrainOutcome> trainModels(Project& project, const TrainRequest& request, const Toolbox& tools,
                                 const TrainObserver& observer, const JobContext& job) {
    return trainSpecs(project, TRY(specListsOf(project, request)), request.threads, tools, observer, job);
}

Result<TrainOutcome> trainSpecs(Project& project, const std::vector<SpecList>& lists, std::optional<int> threads,
                                const Toolbox& tools, const TrainObserver& observer, const JobContext& job) {
    std::vector<Backlog> backlogs;
    for (const SpecList& list : lists) {
        if (std::ranges::any_of(list.specs, needsWorker)) {
            TRY(tools.find(Tool::TorchWorker));  // Before any model is added that could never be trained.
        }
        backlogs.push_back(
            {.dataset = list.dataset, .models = TRY(project.addModels(list.dataset, list.specs, list.foldCount))});
    }
    observer.onProjectChanged();
    const ProjectContents contents = TRY(project.contents());
    TrainOutcome outcome;
    double allWork = 0;
    const auto workOf = [&](const Backlog& backlog) {
        return static_cast<double>(backlog.tasks.size() * contents.dataset(backlog.dataset)->info.rowCount);
    };
    for (Backlog& backlog : backlogs) {
        outcome.models.insert(outcome.models.end(), backlog.models.begin(), backlog.models.end());
        TRY(listMissingFolds(project, contents, backlog));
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
            job.onLog(fmt::format("Model {}, fold {}: {}", backlog.owners[task], summary.fold, outcomeOf(summary)));
            return project.storeFold(backlog.owners[task], result).map(observer.onProjectChanged);
        };
        const Dataset dataset = TRY(project.loadDataset(backlog.dataset));
        TRY(trainSweep(dataset, backlog.tasks, threads.value_or(availableCores()), tools, {onEpoch, onFold}, part));
        doneWork += workOf(backlog);
    }
    return outcome;
}

}  // namespace softsensor
