#pragma once

#include <cstddef>
#include <functional>

#include "base/error.h"

namespace softsensor {

/// The cores that this process may use.
int availableCores();

/// Calls `task` with 0 to count - 1, started in that order, on up to `threads` threads, and waits.
/// After a task has failed no new one starts, and the error of the lowest index is returned.
Result<void> forEachInParallel(std::size_t count, int threads, const std::function<Result<void>(std::size_t)>& task);

}  // namespace softsensor
