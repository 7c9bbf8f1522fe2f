#include "train/input_plan.h"

#include "train/fence_search.h"
#include "train/history_search.h"
#include "train/outliers.h"
#include "train/recipe.h"
#include "train/sampling.h"
#include "train/tap_screening.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

/// Mixing is tried only where the other inputs explain all but this share of one.
constexpr double kCorrelatedOwnShare = 0.05;
/// Mixing is work for whoever feeds the circuit, so it must lower the loss by this share.
constexpr double kLeastMixingGain = 0.15;
/// Wider inputs cost cycles, so rounding may raise the loss by this share.
constexpr double kToleratedRoundingLoss = 0.05;
constexpr std::size_t kPreviewedTaps = 4;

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

struct Choice {
    EncodingRequest encoding;
    std::optional<HistoryChoice> history;
    std::vector<ProbeScore> scores;  // One per entry of kProbedBits.
};

Result<std::vector<ProbeScore>> scoresOf(const Prober& prober, const EncodingRequest& encoding) {
    return prober.score([&](std::size_t) { return encoding; }, kProbedBits);
}

/// At 8 bits.
bool isWorthMixing(const std::vector<ProbeScore>& mixed, const std::vector<ProbeScore>& plain) {
    return mixed[1].beats(plain[1], kLeastMixingGain);
}

Result<Choice> fencedAndScored(const Prober& prober, const PlanRequest& request, Choice choice) {
    if (request.conditionsInputs) {
        choice.encoding.fences = TRY(searchFences(prober, choice.encoding));
    }
    choice.scores = TRY(scoresOf(prober, choice.encoding));
    return choice;
}

Result<Choice> withoutHistory(const Prober& prober, const PlanRequest& request, bool mixes) {
    return fencedAndScored(prober, request, {.encoding = {.mixesInputs = mixes}});
}

Result<Choice> withHistory(const Prober& prober, const PlanRequest& request, Choice choice) {
    choice.history = TRY(searchHistory(prober, choice.encoding, choice.scores.front()));
    if (choice.history->taps.empty()) {
        return choice;
    }
    choice.encoding.history = choice.history->taps;
    // A peak that acts after a dead time has looked like a glitch until now.
    return fencedAndScored(prober, request, std::move(choice));
}

/// One screening and one score, which spare most data sets a second search for history.
Result<bool> promisesMoreWhenDelayed(const Prober& prober, const Choice& mixed, const Choice& plain) {
    EncodingRequest encoding = mixed.encoding;
    encoding.history = screenTaps(prober.sample(), developmentRows(prober.sample().split), encoding, kPreviewedTaps);
    if (encoding.history.empty()) {
        return false;
    }
    return isWorthMixing(TRY(scoresOf(prober, encoding)), plain.scores);
}

}  // namespace

PlanRequest PlanRequest::of(const ModelSpec& spec) {
    return {.searchesHistory = spec.training.history == HistoryMode::Auto,
            .conditionsInputs = rulesOf(spec.training.recipe).conditionsInputs,
            .seed = spec.training.seed};
}

Result<InputPlan> planInputs(const Dataset& dataset, const PlanRequest& request, int threads,
                             const std::stop_token& stop) {
    if (!request.searchesHistory && !request.conditionsInputs) {
        return InputPlan{};
    }
    const Prober prober(dataset, request.seed, threads, stop);
    if (prober.foldCount() == 0) {
        return InputPlan{};
    }
    Choice best = TRY(withoutHistory(prober, request, /*mixes=*/false));
    std::optional<Choice> mixed;
    if (request.conditionsInputs && areStronglyCorrelated(prober)) {
        mixed = TRY(withoutHistory(prober, request, /*mixes=*/true));
        if (isWorthMixing(mixed->scores, best.scores)) {
            best = *std::exchange(mixed, std::nullopt);
        }
    }
    if (request.searchesHistory) {
        best = TRY(withHistory(prober, request, best));
        // A difference of two sensors that acts after a dead time gains nothing from mixing until it is delayed.
        if (mixed && TRY(promisesMoreWhenDelayed(prober, *mixed, best))) {
            mixed = TRY(withHistory(prober, request, *mixed));
            if (isWorthMixing(mixed->scores, best.scores)) {
                best = *mixed;
            }
        }
    }
    return InputPlan{.mixes = best.encoding.mixesInputs,
                     .fences = best.encoding.fences,
                     .bits = sufficientBits(best.scores),
                     .history = best.history};
}

}  // namespace softsensor
