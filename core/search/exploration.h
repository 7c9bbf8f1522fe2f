#pragma once

#include "project/project.h"
#include "search/circuit_choices.h"

namespace softsensor {

/// A model that was dropped after its first folds. The project keeps only this much of it.
struct Trial {
    ModelSpec spec;
    bool usesHistory = false;
    std::vector<double> errors;  // Of folds 0, 1 and so on.
};

/// What the latest search on a data set has found.
struct Exploration {
    DatasetId dataset = 0;
    Goal goal;
    std::vector<Circuit> circuits;
    std::vector<Trial> dropped;  // By this search and by earlier ones.
    int reusedModels = 0;
    int trainedModels = 0;
    int droppedModels = 0;
    double seconds = 0;
    bool isFinished = false;
};

/// Nothing if the data set has never been searched.
Result<std::optional<Exploration>> loadExploration(const Project& project, DatasetId dataset);
Result<void> storeExploration(Project& project, const Exploration& exploration);

}  // namespace softsensor
