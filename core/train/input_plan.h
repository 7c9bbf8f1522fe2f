#pragma once

#include <compare>
#include <stop_token>

#include "data/dataset.h"
#include "train/fold_result.h"
#include "train/model_spec.h"
#include "train/outliers.h"

namespace softsensor {

/// What to do to a data set's inputs. It serves all folds and all shapes of network.
struct InputPlan {
    bool mixes = false;
    Fences fences;
    int bits = 8;
    std::optional<HistoryChoice> history;  // Nothing unless it was searched for.
};

/// The part of a spec that a plan depends on.
struct PlanRequest {
    bool searchesHistory = false;
    bool conditionsInputs = false;
    std::uint64_t seed = 0;

    /// `spec` is resolved.
    static PlanRequest of(const ModelSpec& spec);
    auto operator<=>(const PlanRequest&) const = default;
};

/// Decides by the validation error of small FP32 networks. Fails only if it is cancelled.
Result<InputPlan> planInputs(const Dataset& dataset, const PlanRequest& request, int threads,
                             const std::stop_token& stop);

}  // namespace softsensor
