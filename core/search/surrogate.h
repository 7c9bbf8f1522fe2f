#pragma once

#include <memory>

#include "train/model_spec.h"

namespace softsensor {

/// A normal belief about the logarithm of a model's error.
struct Belief {
    double mean = 0;
    double spread = 0;

    /// After independent evidence.
    Belief with(const Belief& evidence) const;
    double chanceBelow(double level) const;
    /// The mean of how far it lies below `level`, with 0 for above.
    double expectedGain(double level) const;
};

/// A model, as a place in the space in which near ones have like errors.
using Traits = std::array<double, 7>;
Traits traitsOf(const ModelSpec& spec, bool usesHistory);

struct Observation {
    Traits traits{};
    Belief logError;  // With no spread if all folds were trained.
};

/// A Gaussian process that tells the errors of untrained models from those of trained ones.
class Surrogate {
public:
    /// There is at least one.
    explicit Surrogate(std::vector<Observation> observations);
    ~Surrogate();

    Belief predict(const Traits& traits) const;

private:
    struct Fit;
    std::unique_ptr<Fit> fit_;
};

}  // namespace softsensor
