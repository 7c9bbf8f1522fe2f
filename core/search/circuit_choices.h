#pragma once

#include "cost/circuit_cost.h"
#include "project/records.h"
#include "search/goal.h"

namespace softsensor {

/// One way to make a circuit of a network, with what the cost model expects of it.
struct Circuit {
    BuildTarget target;
    std::string deviceName;
    std::optional<double> priceEur;
    CircuitCost cost;

    /// Of any measure but the error. An unknown price is infinite.
    double measured(Measure measure, const Goal& goal) const;
    /// All the limits but that of the error, and but `except`.
    bool meets(const Goal& goal, Measure except = Measure::Error) const;
};

/// The architectures, lanes, multipliers and clocks that are expected to fit the goal's `devices`, without those
/// that another on the same device beats in every cost. Their targets have no model yet.
/// Unless the goal names a board, other clocks are tried where they meet a limit, or the power is to be minimised.
std::vector<Circuit> circuitsFor(const QuantizedNetwork& network, const Goal& goal, std::span<const Device> devices);

}  // namespace softsensor
