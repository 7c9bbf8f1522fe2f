#pragma once

#include <string>

#include "model/quantized_network.h"

namespace softsensor {

inline constexpr const char* kScalingFile = "sim/scaling_pkg.vhd";

/// The input stage, with its results in codes, before they are rounded.
std::vector<InputChannel> channelsInCodes(const QuantizedNetwork& network);
/// The outputs' scalings, from codes.
std::vector<OutputScaling> outputsFromCodes(const QuantizedNetwork& network);

/// Both of them, as VHDL.
std::string scalingPackage(const QuantizedNetwork& network);

}  // namespace softsensor
