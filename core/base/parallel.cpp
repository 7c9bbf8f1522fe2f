#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include <sched.h>

namespace softsensor {

int availableCores() {
    // Unlike hardware_concurrency, this respects taskset and a cluster's allocation.
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Result<void> forEachInParallel(std::size_t count, int threads, const std::function<Result<void>(std::size_t)>& task) {
    std::vector<std::optional<Error>> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            if (const Result<void> result = task(index); !result) {
                errors[index] = result.error();
                next = count;
            }
        }
    };
    // Futures, so that running out of memory on another thread reaches the caller too.
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min<std::size_t>(std::max(threads, 1), count)) {
        others.push_back(std::async(std::launch::async, work));
    }
    work();
    for (std::future<void>& other : others) {
        other.get();
    }
    for (const std::optional<Error>& error : errors) {
        if (error) {
            return Failure(*error);
        }
    }
    return {};
}

}  // namespace softsensor
