#pragma once

namespace softsensor {

inline double microjoules(double milliwatts, double microseconds) {
    return milliwatts * microseconds / 1000;
}

/// While the circuit computes without a pause.
struct PowerEstimate {
    double staticMw = 0;
    double dynamicMw = 0;
    double lowestMw = 0;  // The range in which we expect the total.
    double highestMw = 0;
    bool extrapolated = false;  // The circuit is unlike those that the coefficients were fitted to.

    double totalMw() const { return staticMw + dynamicMw; }
};

}  // namespace softsensor
