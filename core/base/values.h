#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace softsensor {

template <typename Range>
bool allEqual(const Range& values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) == std::ranges::end(values);
}

inline bool allFinite(std::span<const float> values) {
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

}  // namespace softsensor
