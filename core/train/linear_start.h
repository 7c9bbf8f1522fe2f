#pragma once

#include <span>

#include "train/step.h"

namespace softsensor {

/// A network of that shape that computes the least-squares fit of the samples. Each target passes through two neurons
/// per layer, one for each sign, and the other neurons are 0. Nothing if a layer is too narrow for that, or if
/// there are too many features to decorrelate.
std::optional<Parameters> linearParameters(const Samples& samples, std::span<const int> hidden);

}  // namespace softsensor
