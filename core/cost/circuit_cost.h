#pragma once

#include <algorithm>
#include <cstdint>

#include "cost/power.h"

namespace softsensor {

/// The figures by which circuits are compared.
struct CircuitCost {
    std::int64_t cycles = 0;
    double clockMhz = 0;
    double luts = 0;
    double dsps = 0;
    double ramBlocks = 0;
    double staticMw = 0;
    double dynamicMw = 0;   // While it computes.
    double clockingMw = 0;  // The part of that which goes on between samples.

    double latencyUs() const { return static_cast<double>(cycles) / clockMhz; }
    double powerMw() const { return staticMw + dynamicMw; }
    double energyUj() const { return microjoules(powerMw(), latencyUs()); }
    double averageMw(double rateHz) const {
        const double idleMw = staticMw + std::min(clockingMw, dynamicMw);
        return idleMw + (powerMw() - idleMw) * std::min(1.0, latencyUs() * rateHz / 1e6);
    }
    bool operator==(const CircuitCost&) const = default;
};

}  // namespace softsensor
