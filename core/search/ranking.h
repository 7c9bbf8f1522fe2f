#pragma once
// Every choice between models or folds is made here, on validation error alone.

#include "project/records.h"

namespace softsensor {

/// Lower is better. The validation MSE of each target counts relative to the mean predictor's, so that no target
/// outweighs the others by its units.
double validationLoss(const Scores& scores, const DatasetInfo& dataset);

/// Whether `left` has the lower validation loss. A model without scores ranks last.
bool ranksBefore(const ModelRecord& left, const ModelRecord& right, const ProjectContents& contents);

/// The quantised model with the lowest validation error, of one data set or of all. Null if there is none.
const ModelRecord* bestModel(const ProjectContents& contents, std::optional<DatasetId> dataset);

/// Null if no fold has a network.
const FoldSummary* bestFold(const ModelRecord& model, const DatasetInfo& dataset);

}  // namespace softsensor
