#include "train/input_plan.h"

#include "train/history_search.h"
#include "train/outliers.h"
#include "train/recipe.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

/// Mixing is tried only where the other inputs explain all but this share of one.
constexpr double kCorrelatedOwnShare = 0.05;
/// Mixing is work for whoever feeds the circuit, so it must lower the loss by this share.
constexpr double kLeastMixingGain = 0.15;
/// Wider inputs cost cycles, so rounding may raise the loss by this share.
constexpr double kToleratedRoundingLoss = 0.05;

/// Unrounded, and then from narrow to wide. The widest is the yardstick, since it saturates as the others do.
const std::vector<std::optional<int>> kProbedBits{std::nullopt, 8, 10, 12, 16};

bool areStronglyCorrelated(const Prober& prober) {
    const Matrix<double> samples = prober.sample().inputs.readings.selectRows(prober.trainingRows(0));
    return samples.columns() <= kMaxMixedColumns && smallestOwnShare(withoutOutliers(samples)) < kCorrelatedOwnShare;
}

int sufficientBits(const std::vector<ProbeScore>& scores) {
    for (std::size_t index = 1; index + 1 < scores.size(); ++index) {
        if (!scores.back().beats(scores[index], kToleratedRoundingLoss)) {
            return *kProbedBits[index];
        }
    }
    return *kProbedBits.back();
}

}  // namespace

PlanRequest PlanRequest::of(const ModelSpec& spec) {
    return {.searchesHistory = spec.training.history == HistoryMode::Auto,
            .conditionsInputs = rulesOf(spec.training.recipe).conditionsInputs,
            .seed = spec.training.seed};
}

Result<InputPlan> planInputs(const Dataset& dataset, const PlanRequest& request, int threads,
                             const std::stop_token& stop) {
    InputPlan plan;
    if (!request.searchesHistory && !request.conditionsInputs) {
        return plan;
    }
    const Prober prober(dataset, request.seed, threads, stop);
    if (prober.foldCount() == 0) {
        return plan;
    }
    const auto scoresOf = [&](const EncodingRequest& encoding) {
        return prober.score([&](std::size_t) { return encoding; }, kProbedBits);
    };
    std::vector<ProbeScore> scores = TRY(scoresOf({}));
    if (request.conditionsInputs && areStronglyCorrelated(prober)) {
        std::vector<ProbeScore> mixed = TRY(scoresOf({.mixesInputs = true}));
        if (mixed[1].beats(scores[1], kLeastMixingGain)) {
            plan.mixes = true;
            scores = std::move(mixed);
        }
    }
    if (request.searchesHistory) {
        plan.history = TRY(searchHistory(prober, plan.mixes, scores.front()));
        if (!plan.history->taps.empty()) {
            scores = TRY(scoresOf({.mixesInputs = plan.mixes, .history = plan.history->taps}));
        }
    }
    plan.bits = sufficientBits(scores);
    return plan;
}

}  // namespace softsensor
