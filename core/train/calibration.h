#pragma once

#include "train/encoding.h"

namespace softsensor {

/// Readies FP32 parameters for quantised training: gives each learnt quantiser its first scale, and each fixed one its
/// range. Observed ranges start empty.
Parameters calibrated(Parameters parameters, const Quantisation& quantisation, const Samples& training,
                      const Encoding& encoding);

}  // namespace softsensor
