#pragma once
// Every choice between models or folds is made here, on validation error alone.

#include "project/records.h"

namespace softsensor {

/// Lower is better. The validation MSE of each target counts relative to the mean predictor's, so that no target
/// outweighs the others by its units. For a classifier it is the wrong answers in per cent.
double validationLoss(const Scores& scores, const DatasetInfo& dataset);

/// The models of a data set, the best first. Each is measured against the best of those with the most folds, on the
/// folds that both have.
std::vector<const ModelRecord*> rankedModels(const ProjectContents& contents, DatasetId dataset);

/// The quantised model with the lowest validation error, of one data set or of all. Null if there is none.
const ModelRecord* bestModel(const ProjectContents& contents, std::optional<DatasetId> dataset);

/// The same among some models of one data set.
const ModelRecord* bestAmong(const ProjectContents& contents, const std::vector<ModelId>& candidates);

/// Up to `count` of the models, which are ranked: those that the fewest beat in both error and size.
std::vector<const ModelRecord*> mostEconomical(std::vector<const ModelRecord*> ranked, std::size_t count);

/// Null if no fold has a network.
const FoldSummary* bestFold(const ModelRecord& model, const DatasetInfo& dataset);

}  // namespace softsensor
