#include "fixed/requantiser.h"

#include <cmath>

namespace softsensor {

Requantiser Requantiser::approximate(double factor, int multiplierBits) {
    int exponent = 0;
    std::frexp(factor, &exponent);
    const int shift = std::clamp(multiplierBits - exponent, 0, kMaxShift);
    const double largest = std::ldexp(1.0, multiplierBits) - 1;
    return {.multiplier = static_cast<std::int32_t>(std::min(std::round(std::ldexp(factor, shift)), largest)),
            .shift = shift};
}

}  // namespace softsensor
