#include "train/fit.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace softsensor {
namespace {

constexpr double kWarmUpShare = 0.02;

/// `progress` is above 0 and below 1.
float learningRateAt(const LearningSchedule& schedule, double progress) {
    if (!schedule.anneals) {
        return schedule.learningRate;
    }
    const double share = std::min(progress / kWarmUpShare, (1 + std::cos(std::numbers::pi * progress)) / 2);
    return static_cast<float>(schedule.learningRate * share);
}

Losses meanOf(const Losses& sums, const Samples& samples) {
    const auto count = static_cast<double>(samples.count());
    return {.loss = sums.loss / count, .firstTargetSquares = sums.firstTargetSquares / count};
}

}  // namespace

LossPoint lossPointOf(std::size_t earlierEpochs, const EpochLosses& losses, double targetGain) {
    const auto mseOf = [&](const Losses& sums) {
        return static_cast<float>(sums.firstTargetSquares * targetGain * targetGain);
    };
    return {static_cast<int>(earlierEpochs) + 1, mseOf(losses.training), mseOf(losses.validation), losses.isQuantised};
}

Result<std::optional<Fitted>> fit(const Parameters& start, const StepSettings& settings, const Examples& examples,
                                  const LearningSchedule& schedule, Random& random, const FitContext& context) {
    const std::unique_ptr<Step> step = context.makeStep(start, settings, examples);
    std::vector<std::uint32_t> order(examples.training.count());
    std::iota(order.begin(), order.end(), 0);
    const double samplesInAll = static_cast<double>(order.size()) * schedule.epochs;
    double samplesSeen = 0;
    double bestLoss = kInfinity;
    if (schedule.mayKeepStart) {
        bestLoss = meanOf(step->validate(), examples.validation).loss;
        step->keep();
    }
    int bestEpoch = 0;
    for (int epoch = 1; epoch <= schedule.epochs; ++epoch) {
        random.shuffle(std::span(order));
        Losses training;
        for (std::size_t first = 0; first < order.size(); first += settings.batchSize) {
            if (context.stop.stop_requested()) {
                return cancelled();
            }
            const auto batch = std::span(order).subspan(first, std::min(settings.batchSize, order.size() - first));
            const auto size = static_cast<double>(batch.size());
            training.add(step->train(batch, learningRateAt(schedule, (samplesSeen + size / 2) / samplesInAll)));
            samplesSeen += size;
        }
        const EpochLosses losses{.training = meanOf(training, examples.training),
                                 .validation = meanOf(step->validate(), examples.validation),
                                 .isQuantised = settings.quantisation.has_value()};
        if (!std::isfinite(losses.training.loss + losses.validation.loss)) {
            return std::nullopt;
        }
        context.onEpoch(losses);
        if (losses.validation.loss < bestLoss) {
            bestLoss = losses.validation.loss;
            bestEpoch = epoch;
            step->keep();
        } else if (epoch - bestEpoch == schedule.patience) {
            break;
        }
    }
    Fitted best{.parameters = step->kept(), .validationLoss = bestLoss};
    // A quantiser saturates, so it can hide a NaN from the loss.
    return isFinite(best.parameters) ? std::optional(std::move(best)) : std::nullopt;
}

}  // namespace softsensor
