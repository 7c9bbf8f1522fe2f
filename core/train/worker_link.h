#pragma once
// Both ends of a fold's journey through a worker process. The data set, the order and the result travel as files, and
// the epochs as lines on standard output.

#include <filesystem>

#include "base/files.h"
#include "base/job.h"
#include "train/train_fold.h"

namespace softsensor {

/// The parent's end. Several threads may train through one link at once.
class WorkerLink {
public:
    /// The data set must outlive the link.
    static Result<WorkerLink> open(std::filesystem::path program, const Dataset& dataset);

    /// As trainFold, in a process of its own. Also fails if that crashes or passes its time limit.
    Result<FoldResult> train(const FoldOrder& order, const OnEpoch& onEpoch, const JobContext& job) const;

private:
    WorkerLink(std::filesystem::path program, const Dataset& dataset, TemporaryFolder folder)
        : program_(std::move(program)), dataset_(dataset), folder_(std::move(folder)) {}

    std::filesystem::path program_;
    const Dataset& dataset_;
    TemporaryFolder folder_;
};

/// The worker's end. Its two arguments are those that the parent gave the process.
Result<void> serveFold(const std::filesystem::path& datasetFolder, const std::filesystem::path& orderFolder,
                       const MakeStep& makeStep);

}  // namespace softsensor
