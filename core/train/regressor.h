#pragma once
// Trains a multilayer perceptron on a table, from random weights.

#include "train/fit.h"
#include "train/train_fold.h"

namespace softsensor {

Effort regressorEffort(const Dataset& dataset, const FoldOrder& order);

/// The best of its restarts, not scored yet. It has no network if every restart diverged.
Result<FoldResult> trainRegressor(const Dataset& dataset, const FoldOrder& order, FitContext context,
                                  const OnEpoch& onEpoch);

}  // namespace softsensor
