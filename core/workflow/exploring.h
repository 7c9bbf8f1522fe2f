#pragma once

#include "search/model_search.h"

namespace softsensor {

/// Searches, then verifies and synthesises the best designs, all within the goal's minutes where it can: one model is
/// trained and one design is built however long that takes. Cancelling keeps all that is finished.
Result<Verdict> explore(Project& project, const SearchRequest& request, const Toolbox& tools,
                        const std::function<void()>& onProjectChanged, const JobContext& job);

/// Of the latest search on a data set, with the builds that the project holds now.
Result<std::optional<Verdict>> loadVerdict(const Project& project, const ProjectContents& contents, DatasetId dataset);

}  // namespace softsensor
