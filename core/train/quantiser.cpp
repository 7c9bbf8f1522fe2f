#include "train/quantiser.h"

#include <cmath>

namespace softsensor {
namespace {

constexpr double kSmallestScale = 0x1p-23;

}  // namespace

QuantFormat formatSpanning(const Range& range, const IntegerFormat& codes) {
    const auto lowest = static_cast<double>(codes.min());
    const auto highest = static_cast<double>(codes.max());
    // fmax and fmin drop the NaN of a run that has diverged.
    const double scale = std::fmax((double{range.high} - range.low) / (highest - lowest), kSmallestScale);
    const double zeroPoint = std::fmin(std::fmax(std::nearbyint(highest - range.high / scale), lowest), highest);
    return {.codes = codes, .scale = scale, .zeroPoint = static_cast<std::int32_t>(zeroPoint)};
}

QuantFormat symmetricFormatSpanning(const Range& range, const IntegerFormat& codes) {
    const double magnitude = std::max(-range.low, range.high);
    return {.codes = codes, .scale = std::fmax(magnitude / static_cast<double>(codes.max()), kSmallestScale)};
}

Grid Grid::of(const QuantFormat& format) {
    return {.scale = static_cast<float>(format.scale),
            .lowest = static_cast<float>(format.codes.min() - format.zeroPoint),
            .highest = static_cast<float>(format.codes.max() - format.zeroPoint)};
}

float Grid::steps(float value) const {
    return std::nearbyint(std::clamp(value * (1 / scale), lowest, highest));
}

}  // namespace softsensor
