#pragma once

#include <vector>

#include "base/matrix.h"

namespace softsensor {

// An outlier lies this many times the width of the central 96 % beyond them. Targets get more room for a heavy tail.
inline constexpr double kInputFence = 1.5;
inline constexpr double kTargetFence = 8;

/// Where outliers begin. Both lists are empty for the usual fences.
struct Fences {
    std::vector<double> channels;
    std::vector<double> targets;

    double ofChannel(std::size_t index) const { return channels.empty() ? kInputFence : channels[index]; }
    double ofTarget(std::size_t index) const { return targets.empty() ? kTargetFence : targets[index]; }
};

struct Interval {
    double low = 0;
    double high = 0;
};

Interval extremesWithoutOutliers(const Matrix<double>& samples, std::size_t column, double fence);

/// The rows in which no input is an outlier, or all of them if that would leave less than half.
Matrix<double> withoutOutliers(const Matrix<double>& samples);

}  // namespace softsensor
