#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cost/circuit_cost.h"

namespace softsensor {

struct CircuitForecast {
    std::string name;                 // "iCE40UP5K, parallel"
    std::optional<CircuitCost> cost;  // If it is expected to fit.
    std::string obstacle;             // Otherwise, as a phrase.
};

/// What the cost model says of one model, before any tool has run.
struct Forecast {
    std::string subject;
    std::vector<CircuitForecast> circuits;
};

/// Short lines: one for each circuit, and one more for its size if it fits.
std::vector<std::string> describeForecast(const Forecast& forecast);

}  // namespace softsensor
