#pragma once

#include <algorithm>
#include <cstdint>

#include "base/matrix.h"

namespace softsensor {

/// Two's complement if signed. `bits` includes the sign.
struct IntegerFormat {
    int bits = 8;
    bool isSigned = true;

    std::int64_t min() const { return isSigned ? -(std::int64_t{1} << (bits - 1)) : 0; }
    std::int64_t max() const { return (std::int64_t{1} << (isSigned ? bits - 1 : bits)) - 1; }
    bool holds(std::int64_t code) const { return min() <= code && code <= max(); }
    bool operator==(const IntegerFormat&) const = default;
};

/// The fewest bits of two's complement that hold every value from `lowest` to `highest`.
int signedBitsFor(std::int64_t lowest, std::int64_t highest);

/// A code stands for the real value scale * (code - zeroPoint).
struct QuantFormat {
    IntegerFormat codes;
    double scale = 1.0;
    std::int32_t zeroPoint = 0;

    /// Whether it has 2 to 16 bits, a positive scale, and a zero point among its codes.
    bool isSound() const;
    /// The nearest code. Ties go up, as in the requantiser. Saturates. `real` must not be NaN.
    std::int32_t quantise(double real) const;
    double dequantise(std::int32_t code) const { return scale * (code - zeroPoint); }
    Matrix<std::int32_t> quantise(const Matrix<double>& reals) const;
    Matrix<double> dequantise(const Matrix<std::int32_t>& values) const;
    bool operator==(const QuantFormat&) const = default;
};

}  // namespace softsensor
