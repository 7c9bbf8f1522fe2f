#pragma once

#include <vector>

#include "model/scaling.h"
#include "train/parameters.h"

namespace softsensor {

/// More columns than this are only standardised, because mixing costs the square of their number per sample.
inline constexpr std::size_t kMaxMixedColumns = 128;
/// Just enough for duplicate columns.
inline constexpr double kLeastShrinkage = 1e-12;

/// A channel per column, with mean 0, and uncorrelated with variance 1 as far as `shrinkage` allows: a direction
/// whose variance is far below it stays small. The channel of a constant column is 0.
std::vector<InputChannel> whiteningChannels(const Matrix<double>& samples, double shrinkage);

/// Turns a layer that reads the channels into one that reads their columns.
void absorb(LayerParameters& layer, const std::vector<InputChannel>& channels);

/// Of any column's variance, the smallest share that the columns before it do not explain. Constant columns do not
/// count.
double smallestOwnShare(const Matrix<double>& samples);

}  // namespace softsensor
