#pragma once

#include <string>

#include "hdl/plan.h"

namespace softsensor {

/// The elements of a VHDL aggregate, a word to a line, padded to at least two words.
std::string weightRomContents(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank);
std::string neuronRomContents(const Datapath& datapath, const CircuitPlan& plan);

/// The bits of a ROM's word, each seen down all its addresses.
struct RomColumns {
    int live = 0;        // Those that are not constant.
    int distinct = 0;    // Of those, without repeats.
    double changes = 0;  // How often the distinct ones differ from their usual value.
};

RomColumns weightRomColumns(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank);
RomColumns neuronRomColumns(const Datapath& datapath, const CircuitPlan& plan);

/// The bytes that fill a loaded bank: word after word, each from its lowest byte, with lane 0 in the lowest bits.
std::string weightImage(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank);

}  // namespace softsensor
