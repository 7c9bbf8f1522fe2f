#pragma once

#include <string>

#include "base/named_enum.h"

namespace softsensor {

enum class Resource { Luts, FlipFlops, Dsps, RamBlocks, LargeRamBlocks };

constexpr auto namesOf(Resource) {
    return std::array{"LUTs", "flip-flops", "DSPs", "RAM blocks", "SPRAM blocks"};
}

struct ResourceUse {
    Resource resource{};
    double used = 0;  // The XC7S15 counts RAM blocks in halves.
    double available = 0;

    double percent() const { return 100 * used / available; }
};

}  // namespace softsensor
