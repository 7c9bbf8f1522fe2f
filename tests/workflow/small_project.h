#pragma once

#include "support/scratch.h"
#include "workflow/study_run.h"

namespace softsensor {

/// Trains in a moment.
inline Grid quickGrid() {
    return {.neurons = {4, 6}, .training = {.history = HistoryMode::None, .restarts = 1, .epochs = 20}, .folds = 2};
}

inline Project exampleProject(const std::filesystem::path& path) {
    return must(createProject(path, std::vector<DataSource>{{.example = Example::Rising}}));
}

inline Result<DatasetId> importDataset(Project& project, const DataSource& source) {
    const PreparedDataset prepared = TRY(prepareDataset(source));
    return project.addDataset(prepared.info, prepared.dataset);
}

inline Project trainedProject(const std::filesystem::path& path) {
    Project project = exampleProject(path);
    must(trainModels(project, {.grid = quickGrid()}, {}, {}, {}));
    return project;
}

}  // namespace softsensor
