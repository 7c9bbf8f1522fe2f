#pragma once

#include "train/model_spec.h"
#include "train/step.h"

namespace softsensor {

/// A random network with random examples, ready for a step.
struct StepCase {
    Parameters start;
    StepSettings settings;
    Examples examples;
    std::vector<std::uint32_t> batch;  // Some of the training rows.
};

/// The seed decides the shape, the batch and all values. Learnt scales are fine enough for some values to saturate.
StepCase randomStepCase(Recipe recipe, int bits, std::uint64_t seed);

/// The distance between two lists, as a share of the length of the second.
double relativeDistance(const std::vector<float>& found, const std::vector<float>& expected);

std::vector<float> weightsAndBiases(const Parameters& parameters);
std::vector<float> logScales(const Parameters& parameters);

}  // namespace softsensor
