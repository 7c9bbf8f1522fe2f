#pragma once

#include <string>
#include <vector>

#include "data/dataset.h"

namespace softsensor {

/// What will spoil a model, as sentences: too few rows, a constant column, a likely missing-value code,
/// an input that copies a target, and test rows outside the range of training.
std::vector<std::string> findWarnings(const Dataset& dataset);

/// Adds a warning if an extreme of `values`, such as -200 or 9999, looks like a code for "no value".
void warnOfMissingCode(const std::string& column, std::span<const double> values, std::vector<std::string>& warnings);

}  // namespace softsensor
