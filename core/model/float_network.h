#pragma once

#include <limits>
#include <vector>

#include "base/error.h"
#include "data/dataset.h"
#include "data/history.h"
#include "model/scaling.h"

namespace softsensor {

struct FloatDenseLayer {
    Matrix<float> weights;  // A row per neuron.
    std::vector<float> biases;
    bool relu = false;

    bool operator==(const FloatDenseLayer&) const = default;
};

/// readings -> inputStage -> channelLimit -> history -> layers -> outputs
struct FloatNetwork {
    InputStage inputStage;
    /// Channels saturate at plus and minus this, as they did in training.
    double channelLimit = std::numeric_limits<double>::max();
    std::vector<HistoryTap> history;
    std::vector<FloatDenseLayer> layers;
    std::vector<OutputScaling> outputs;

    bool operator==(const FloatNetwork&) const = default;
};

/// A row per sample.
Matrix<float> applyLayer(const FloatDenseLayer& layer, const Matrix<float>& inputs);

/// In the targets' units.
Matrix<double> predict(const FloatNetwork& network, const Recording& recording);

/// Checks every size that inference relies on.
Result<void> validate(const FloatNetwork& network);

}  // namespace softsensor
