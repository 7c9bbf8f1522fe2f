#pragma once

#include "base/named_enum.h"

namespace softsensor {

/// Where a figure comes from. Nothing is measured on a board.
enum class Origin { Simulated, Synthesised, PlacedAndRouted, Estimated, Imported };

constexpr auto namesOf(Origin) {
    return std::array{"simulated", "synthesised", "placed and routed", "estimated", "imported"};
}

}  // namespace softsensor
