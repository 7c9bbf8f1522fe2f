#pragma once

#include <string>

#include "base/named_enum.h"

namespace softsensor {

/// Synthetic stand-ins for the three records of Ling et al., with their sizes and trends.
enum class Example { Rising, Cycling, Wandering };

constexpr auto namesOf(Example) {
    return std::array{"synthetic-venturi-1", "synthetic-venturi-2", "synthetic-venturi-3"};
}

/// The CSV text of a simulated Venturi flume: three level sensors and the flow. It is the same on every call.
std::string syntheticVenturiCsv(Example example);

}  // namespace softsensor
