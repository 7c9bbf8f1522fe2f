#include "fixed/quant_format.h"

#include <bit>
#include <cmath>

namespace softsensor {

int signedBitsFor(std::int64_t lowest, std::int64_t highest) {
    const auto magnitudeBits = [](std::int64_t value) {
        return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value)));
    };
    return 1 + std::max(magnitudeBits(lowest), magnitudeBits(highest));
}

bool QuantFormat::isSound() const {
    return codes.bits >= 2 && codes.bits <= 16 && codes.holds(zeroPoint) && std::isfinite(scale) && scale > 0;
}

std::int32_t QuantFormat::quantise(double real) const {
    const double nearest = std::floor(real / scale + 0.5) + zeroPoint;
    return static_cast<std::int32_t>(
        std::clamp(nearest, static_cast<double>(codes.min()), static_cast<double>(codes.max())));
}

Matrix<std::int32_t> QuantFormat::quantise(const Matrix<double>& reals) const {
    return reals.transformed([this](double real) { return quantise(real); });
}

Matrix<double> QuantFormat::dequantise(const Matrix<std::int32_t>& values) const {
    return values.transformed([this](std::int32_t code) { return dequantise(code); });
}

}  // namespace softsensor
