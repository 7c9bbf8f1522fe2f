#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hdl/design.h"
#include "hdl/vectors.h"

namespace softsensor {

/// Compares what a simulation with TRACE reported for the last of `vectors` with integer inference, and describes
/// the first neuron that differs.
std::optional<std::string> firstWrongNeuron(const Design& design, const TestVectors& vectors, std::string_view log);

}  // namespace softsensor
