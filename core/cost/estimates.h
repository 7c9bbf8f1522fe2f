#pragma once

#include <vector>

#include "cost/circuit_cost.h"
#include "cost/power.h"
#include "cost/resources.h"
#include "hdl/design.h"

namespace softsensor {

/// From the plan alone, with no tool run. It has no flip-flops.
std::vector<ResourceUse> estimateResources(const Design& design);

/// The amount in use, or 0 if the resource is not listed.
double usedOf(const std::vector<ResourceUse>& resources, Resource resource);

/// `togglesPerCycle` counts the outputs of LUTs and flip-flops that change, in a simulation of the netlist.
PowerEstimate estimatePower(const Design& design, const std::vector<ResourceUse>& resources, double togglesPerCycle);

/// The cost model: all of it from the plan, with no tool run.
CircuitCost estimateCost(const Design& design);
/// With the room that routing needs.
bool isExpectedToFit(const Design& design);
/// The fastest clock that is worth trying. Where no tool of ours could confirm more, it is at most `boardMhz`.
double expectedFmaxMhz(const Design& design, double boardMhz);

}  // namespace softsensor
