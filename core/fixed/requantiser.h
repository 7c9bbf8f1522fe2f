#pragma once

#include <algorithm>
#include <cstdint>

namespace softsensor {

__extension__ using WideInteger = __int128;

/// Multiplies by multiplier / 2^shift: the papers' (M0, n).
struct Requantiser {
    static constexpr int kMaxShift = 62;

    std::int32_t multiplier = 1;  // Never negative.
    int shift = 0;

    /// The closest to `factor` whose multiplier has at most `multiplierBits` bits. `factor` is finite and not negative.
    static Requantiser approximate(double factor, int multiplierBits);

    /// The same factor with the smallest multiplier, which for a power of two is 1.
    Requantiser reduced() const;

    /// floor(accumulator * multiplier / 2^shift + 1/2), limited to lowest..highest.
    /// Ties go up, because in hardware that is one addition and one shift.
    std::int32_t apply(std::int64_t accumulator, std::int32_t lowest, std::int32_t highest) const {
        const WideInteger rounded = (WideInteger{accumulator} * multiplier + ((WideInteger{1} << shift) >> 1)) >> shift;
        return static_cast<std::int32_t>(std::clamp<WideInteger>(rounded, lowest, highest));
    }

    bool operator==(const Requantiser&) const = default;
};

}  // namespace softsensor
