#pragma once

#include "base/matrix.h"

namespace softsensor {

// An outlier lies this many times the width of the central 96 % beyond them. Targets get more room for a heavy tail.
inline constexpr double kInputFence = 1.5;
inline constexpr double kTargetFence = 8;

struct Interval {
    double low = 0;
    double high = 0;
};

Interval extremesWithoutOutliers(const Matrix<double>& samples, std::size_t column, double fence);

/// The rows in which no input is an outlier, or all of them if that would leave less than half.
Matrix<double> withoutOutliers(const Matrix<double>& samples);

}  // namespace softsensor
