#pragma once

#include "project/records.h"

namespace softsensor {

/// What training will decide about a data set's inputs.
struct SketchInputs {
    int bits = 8;
    std::vector<HistoryTap> history;
};

/// A network of a spec's shape and widths with typical weights, to cost a model before it is trained.
/// `spec` is resolved, quantised, and has no convolutions.
QuantizedNetwork sketchNetwork(const ModelSpec& spec, const DatasetInfo& dataset, const SketchInputs& inputs);

}  // namespace softsensor
