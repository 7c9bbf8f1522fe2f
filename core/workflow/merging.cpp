#include "workflow/merging.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "report/wording.h"

namespace softsensor {

Result<Merged> mergeShards(Project& project, std::span<const std::filesystem::path> shards, const JobContext& job) {
    job.onProgress({.stage = "Merging"});
    std::vector<Project> others;
    for (const std::filesystem::path& shard : shards) {
        others.push_back(TRY(Project::open(shard)));
    }
    Merged merged{.outcome = TRY(project.merge(others))};
    const ProjectContents contents = TRY(project.contents());
    for (const DatasetRecord& dataset : contents.datasets) {
        if (std::ranges::count(merged.outcome.addedDatasets, dataset.id) > 0) {
            merged.notes.push_back(fmt::format(
                "A shard has other rows, columns or another split than any data set here, so they were added as {}.",
                inQuotes(dataset.info.name)));
        }
    }
    const auto unfinished = std::ranges::count_if(contents.models, [&](const ModelRecord& model) {
        return !model.isFinished() && std::ranges::binary_search(merged.outcome.models, model.id);
    });
    if (unfinished > 0) {
        merged.notes.push_back(
            fmt::format("Folds are missing from {}. Train the same grid to add them.", counted(unfinished, "model")));
    }
    return merged;
}

}  // namespace softsensor
