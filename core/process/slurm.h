#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/job.h"

namespace softsensor {

/// This user's Slurm tasks of one name, however many submissions they came from.
class SlurmArray {
public:
    /// squeue and scancel lie beside `sbatch`.
    SlurmArray(std::filesystem::path sbatch, std::string name, int coresPerTask)
        : sbatch_(std::move(sbatch)), name_(std::move(name)), coresPerTask_(coresPerTask) {}

    /// Runs `script`, with its arguments, in `folder`. Task I appends its output to shard-I.log there.
    Result<void> submit(const std::vector<int>& tasks, const std::filesystem::path& folder,
                        const std::vector<std::string>& options, const std::vector<std::string>& script,
                        const JobContext& job) const;
    /// Those that wait, run or are ending.
    Result<std::set<int>> queuedTasks(const JobContext& job) const;
    Result<void> cancel(const JobContext& job) const;

private:
    std::vector<std::string> selection() const;

    std::filesystem::path sbatch_;
    std::string name_;
    int coresPerTask_;
};

}  // namespace softsensor
