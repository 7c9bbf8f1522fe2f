#pragma once

#include "train/step.h"

namespace softsensor {

/// LibTorch's autograd through a fake quantiser, on a CUDA device if there is one. It throws what LibTorch throws.
std::unique_ptr<Step> makeTorchStep(const Parameters& start, const StepSettings& settings, const Examples& examples);

}  // namespace softsensor
