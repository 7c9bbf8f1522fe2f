#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "process/run_process.h"
#include "toolchain/verification.h"

namespace softsensor {

/// The number that follows the first `label` in `text`, after any spaces.
std::optional<double> numberAfter(std::string_view text, std::string_view label);

/// Reads what a test bench printed. `rows` has the number in vectors.txt of each vector that it was given.
/// A run that did not finish them all counts every one as a mismatch.
Verification readBenchReport(const ProcessResult& run, const std::vector<std::size_t>& rows);

}  // namespace softsensor
