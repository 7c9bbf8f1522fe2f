#pragma once

#include <string>

#include "hdl/plan.h"

namespace softsensor {

/// The elements of a VHDL aggregate, a word to a line, padded to at least two words.
std::string weightRomContents(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank);
std::string neuronRomContents(const Datapath& datapath, const CircuitPlan& plan);

/// The bytes that fill a loaded bank: word after word, each from its lowest byte, with lane 0 in the lowest bits.
std::string weightImage(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank);

}  // namespace softsensor
