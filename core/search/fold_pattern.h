#pragma once

#include <span>
#include <vector>

#include "search/surrogate.h"

namespace softsensor {

/// Some folds are harder than others for every model. Knowing how, a model's first folds foretell its mean.
class FoldPattern {
public:
    /// With the errors of the linear fit, which serve until models are known.
    explicit FoldPattern(std::span<const double> firstGuess);

    /// `errors` has one for each fold.
    void learn(std::span<const double> errors);
    /// Of the logarithm of the mean over all folds, from the errors of the first ones.
    Belief foretell(std::span<const double> errors) const;

private:
    std::vector<std::vector<double>> shares_;  // Of each known model's errors, in their mean.
    std::vector<double> usual_;
    double scatter_;  // Of the logarithm of one fold's share.
};

}  // namespace softsensor
