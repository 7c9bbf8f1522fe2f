#pragma once

#include "base/job.h"
#include "project/project.h"
#include "search/grid.h"

namespace softsensor {

/// One of `count` parts of a sweep, from 1.
struct Shard {
    int index = 1;
    int count = 1;
};

struct TrainRequest {
    std::vector<DatasetId> datasets;  // All if empty.
    Grid grid;
    std::optional<int> threads;  // All cores if empty.
    Shard shard;
};

struct LiveLoss {
    ModelId model = 0;
    int fold = 0;
    int restart = 0;
    LossPoint loss;
};

/// Calls come from the training threads, but never two at once. Epochs can pass at 20,000 a second.
struct TrainObserver {
    std::function<void(const LiveLoss&)> onEpoch = [](const LiveLoss&) {};
    /// Models were added, or a fold was stored.
    std::function<void()> onProjectChanged = [] {};
};

struct TrainOutcome {
    std::vector<ModelId> models;  // All that were asked for.
    std::int64_t runs = 0;        // The trainings of this call, restarts included.
    std::int64_t epochs = 0;
};

/// Resolved specs for one data set.
struct SpecList {
    DatasetId dataset = 0;
    std::vector<ModelSpec> specs;
    int foldCount = 0;
};

/// What a request stands for. Changes nothing.
Result<std::vector<SpecList>> specListsOf(const Project& project, const TrainRequest& request);

/// How many of the request's models the project holds in full. 0 if the grid is not valid.
std::size_t countTrained(const ProjectContents& contents, const TrainRequest& request);

/// Each trains the folds that the project does not hold yet, and stores each as it finishes.
Result<TrainOutcome> trainSpecs(Project& project, const std::vector<SpecList>& lists, std::optional<int> threads,
                                const Toolbox& tools, const TrainObserver& observer, const JobContext& job);
Result<TrainOutcome> trainModels(Project& project, const TrainRequest& request, const Toolbox& tools,
                                 const TrainObserver& observer, const JobContext& job);

}  // namespace softsensor
