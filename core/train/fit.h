#pragma once

#include <functional>
#include <stop_token>

#include "base/error.h"
#include "base/random.h"
#include "train/fold_result.h"
#include "train/step.h"

namespace softsensor {

struct LearningSchedule {
    int epochs = 1;
    int patience = 0;  // Epochs without a better validation loss before it stops. 0 never stops early.
    float learningRate = 0;
    bool anneals = false;  // The rate rises briefly, and then falls to zero along a cosine.
    bool mayKeepStart = false;
};

/// Means over samples, in the network's units.
struct EpochLosses {
    Losses training;
    Losses validation;
    bool isQuantised = false;
};

/// `targetGain` takes the first target from the network's units to its own.
LossPoint lossPointOf(std::size_t earlierEpochs, const EpochLosses& losses, double targetGain);

struct Fitted {
    Parameters parameters;  // Of the epoch with the lowest validation loss.
    double validationLoss = 0;
};

struct FitContext {
    MakeStep makeStep;
    std::stop_token stop;
    std::function<void(const EpochLosses&)> onEpoch = [](const EpochLosses&) {};
};

/// The training loop. Gives nothing if the run diverges, and fails only if it is cancelled.
Result<std::optional<Fitted>> fit(const Parameters& start, const StepSettings& settings, const Examples& examples,
                                  const LearningSchedule& schedule, Random& random, const FitContext& context);

}  // namespace softsensor
