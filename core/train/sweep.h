#pragma once

#include <functional>
#include <span>

#include "base/job.h"
#include "data/dataset.h"
#include "process/toolbox.h"
#include "train/fold_result.h"
#include "train/input_plan.h"
#include "train/model_spec.h"

namespace softsensor {

/// Part of every stored run's key. Raise it when the same task would train other weights.
inline constexpr int kTrainerRevision = 1;

struct FoldTask {
    ModelSpec spec;  // Resolved.
    int fold = 0;
    // Of a conversion.
    std::optional<Network> source;
    std::optional<HistoryChoice> sourceHistory;
    std::optional<InputPlan> inputs;  // Spares the sweep planInputs, if the caller has its result.
};

struct EpochReport {
    std::size_t task = 0;
    int restart = 0;  // From 0.
    LossPoint loss;
};

/// Calls come from the training threads, but never two at once.
struct SweepObserver {
    std::function<void(const EpochReport&)> onEpoch = [](const EpochReport&) {};
    /// An error stops the sweep.
    std::function<Result<void>(std::size_t task, const FoldResult&)> onFold;
};

/// Whether LibTorch trains it.
bool needsWorker(const ModelSpec& spec);

/// Trains each task, and blocks. A task's result depends neither on the other tasks nor on `threads`.
/// A task that diverges is a result with a failure, not an error. Progress is the share of all the work, weighted
/// by its cost, so that the time left can be told from it.
Result<void> trainSweep(const Dataset& dataset, std::span<const FoldTask> tasks, int threads, const Toolbox& tools,
                        const SweepObserver& observer, const JobContext& job);

}  // namespace softsensor
