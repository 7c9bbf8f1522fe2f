#pragma once

#include "base/job.h"
#include "project/project.h"

namespace softsensor {

struct Merged {
    MergeOutcome outcome;
    std::vector<std::string> notes;  // Data sets that were new, and models that still lack folds.
};

/// Adds the runs of other project files. If one cannot be read, nothing changes.
Result<Merged> mergeShards(Project& project, std::span<const std::filesystem::path> shards, const JobContext& job);

}  // namespace softsensor
