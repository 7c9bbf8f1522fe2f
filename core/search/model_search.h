#pragma once

#include <chrono>

#include "base/job.h"
#include "process/toolbox.h"
#include "search/verdict.h"

namespace softsensor {

struct SearchRequest {
    DatasetId dataset = 0;
    Goal goal;
    /// Resolved specs, if only these may be trained. Otherwise the usual ones, and the neighbours of good ones.
    std::vector<ModelSpec> space;
    std::uint64_t seed = 1;
    std::optional<int> threads;  // All cores if empty.
};

using SearchClock = std::chrono::steady_clock;

struct SearchHooks {
    /// Asked anew whenever the designs have changed.
    std::function<SearchClock::time_point(const Verdict&)> deadline;
    std::function<void()> onProjectChanged = [] {};
};

/// Costs the circuits of the project's models, then trains the most promising further ones until the deadline, or
/// until none is promising. It stores the exploration as it goes, and builds nothing.
/// If the project has no usable model, one is trained however long that takes.
Result<Exploration> searchModels(Project& project, const SearchRequest& request, const SearchHooks& hooks,
                                 const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
