#pragma once

#include "train/step.h"

namespace softsensor {

/// Forward pass, backward pass and Adam in hand-written vector loops.
std::unique_ptr<Step> makeFusedStep(const Parameters& start, const StepSettings& settings, const Examples& examples);

}  // namespace softsensor
