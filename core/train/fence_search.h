#pragma once

#include "train/probe.h"

namespace softsensor {

/// Tells real peaks from glitches: it moves a fence out where that clearly lowers the validation error. It starts from
/// the usual fences, whatever `request` has, and trains no probe if no value lies beyond them.
Result<Fences> searchFences(const Prober& prober, EncodingRequest request);

}  // namespace softsensor
