#pragma once
// What a planned circuit takes of a device.

#include <array>

#include "hdl/blocks.h"
#include "hdl/plan.h"

namespace softsensor {

MemorySize neuronRomSize(const Datapath& datapath, const CircuitPlan& plan);
MemorySize ringSize(const Datapath& datapath, const CircuitPlan& plan);
MemorySize delayLineSize(const Datapath& datapath);
/// Empty if there is none.
MemorySize imageBufferSize(const Datapath& datapath);

/// The LUTs of a circuit are a weighted sum of these. Most are counted in bits.
enum class Part {
    Link,
    Engine,
    Layers,
    Scanner,
    Inputs,
    Outputs,
    Averages,
    Delays,
    Sums,
    LogicProducts,
    ShiftAdds,
    Pairs,
    Requantisers,
    Codes,
    Shifts,
    NarrowProducts,
    Loader,
    RomColumns,
    RomChanges,
    LogicRam,
    BlockSelects,
    Additions,
    Subtractions,
    Limits,
    Holds,
    Count
};

using PartSizes = std::array<double, static_cast<std::size_t>(Part::Count)>;

/// Synthesis drops what never changes in a ROM. Finding that out takes too long for every plan that is tried.
enum class RomDetail { Size, Contents };

/// Both read all of `plan` but its footprint.
PartSizes partSizes(const Datapath& datapath, const CircuitPlan& plan, Family family, RomDetail detail);
Footprint estimateFootprint(const Datapath& datapath, const CircuitPlan& plan, Family family, RomDetail detail);

}  // namespace softsensor
