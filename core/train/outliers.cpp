#include "train/outliers.h"

#include <cmath>

#include "train/sampling.h"

namespace softsensor {

Interval extremesWithoutOutliers(const Matrix<double>& samples, std::size_t column, double fence) {
    std::vector<double> values(samples.rows());
    for (std::size_t row = 0; row < samples.rows(); ++row) {
        values[row] = samples(row, column);
    }
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(values, values.begin() + rank);
        return values[rank];
    };
    const std::size_t tail = values.size() / 50;
    const Interval centre{ranked(tail), ranked(values.size() - 1 - tail)};
    // A column that is constant but for a rare state, as of a switch, has no outliers.
    const double reach = centre.high > centre.low ? fence * (centre.high - centre.low) : HUGE_VAL;
    Interval extremes = centre;
    for (const double value : values) {
        if (value >= centre.low - reach && value <= centre.high + reach) {
            extremes = {std::min(extremes.low, value), std::max(extremes.high, value)};
        }
    }
    return extremes;
}

Matrix<double> withoutOutliers(const Matrix<double>& samples) {
    RowList rows = allRows(samples.rows());
    for (std::size_t column = 0; column < samples.columns(); ++column) {
        const Interval usual = extremesWithoutOutliers(samples, column, kInputFence);
        std::erase_if(rows,
                      [&](auto row) { return samples(row, column) < usual.low || samples(row, column) > usual.high; });
    }
    return 2 * rows.size() > samples.rows() ? samples.selectRows(rows) : samples;
}

}  // namespace softsensor
