#pragma once

#include <span>

#include "base/matrix.h"

namespace softsensor {

/// Fits least squares with an intercept on `trainingRows`, and predicts every row. Constant and duplicate
/// features do no harm. `ridge` is added to the diagonal of the features' correlation matrix.
Matrix<double> predictLinearly(const Matrix<double>& features, const Matrix<double>& targets,
                               std::span<const std::size_t> trainingRows, double ridge = 1e-10);

}  // namespace softsensor
