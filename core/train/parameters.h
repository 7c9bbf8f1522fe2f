#pragma once
// A network while it is being trained.

#include <optional>
#include <vector>

#include "base/matrix.h"
#include "train/quantiser.h"

namespace softsensor {

/// Each rule uses either the scale or the range.
struct QuantiserState {
    float logScale = 0;
    Range range;
};

struct LayerParameters {
    Matrix<float> weights;  // A row per neuron.
    std::vector<float> biases;
    std::vector<float> logWeightScales;  // Learnt, one per neuron.
    Range weightRange;                   // Observed, for the whole matrix.
    Range biasRange;
    QuantiserState output;
};

/// Every layer but the last has a ReLU.
using Parameters = std::vector<LayerParameters>;

struct LayerQuantisers {
    Quantiser weights;
    /// Codes of its own, over a symmetric observed range. Without them a bias is rounded to the steps of its sum.
    std::optional<IntegerFormat> biasCodes;
    Quantiser output;

    QuantFormat weightFormat(float logScale, const Range& range) const;
    QuantFormat outputFormat(const QuantiserState& state) const;
};

struct Quantisation {
    QuantFormat input;
    std::vector<LayerQuantisers> layers;
};

/// For a row per sample. Applies no quantiser.
Matrix<float> applyUnquantised(const LayerParameters& layer, bool relu, const Matrix<float>& inputs);

bool isFinite(const Parameters& parameters);

}  // namespace softsensor
