#pragma once
// Finds and loads what the user has named.

#include "project/project.h"

namespace softsensor {

/// A model, and one of its folds. Without a fold, the best by validation error.
struct ModelChoice {
    ModelId model = 0;
    std::optional<int> fold;
};

/// A fold that has a network.
Result<int> chooseFold(const ProjectContents& contents, const ModelChoice& choice);

/// A model's id, or "best".
Result<ModelId> findModel(const ProjectContents& contents, const std::string& idOrBest,
                          std::optional<DatasetId> dataset);

Result<DatasetId> findDataset(const ProjectContents& contents, const std::string& name);

struct LoadedModel {
    int fold = 0;
    ModelRecord record;
    DatasetInfo info;
    Network network;

    /// "#2 4x10 8-bit, fold 3, of DS1"
    std::string title() const;
};

Result<LoadedModel> loadModel(const Project& project, const ModelChoice& choice);

}  // namespace softsensor
