#pragma once

#include <ctime>

namespace softsensor {

/// The processor time of the calling thread, which other work on the machine does not inflate.
inline double threadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace softsensor
