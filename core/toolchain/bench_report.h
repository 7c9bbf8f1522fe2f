#pragma once

#include <vector>

#include "process/run_process.h"
#include "toolchain/verification.h"

namespace softsensor {

/// Reads what a test bench printed. `rows` has the number in vectors.txt of each vector that it was given.
/// A run that did not finish them all counts every one as a mismatch.
Verification readBenchReport(const ProcessResult& run, const std::vector<std::size_t>& rows);

}  // namespace softsensor
