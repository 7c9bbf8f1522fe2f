#include "train/parameters.h"

#include <cmath>

#include "model/float_network.h"

namespace softsensor {
namespace {

QuantFormat formatOf(const Quantiser& quantiser, const QuantiserState& state) {
    if (quantiser.rule == RangeRule::Learnt) {
        return {.codes = quantiser.codes, .scale = std::exp(state.logScale)};
    }
    return formatSpanning(state.range, quantiser.codes);
}

bool allFinite(std::span<const float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

}  // namespace

QuantFormat LayerQuantisers::weightFormat(float logScale, const Range& range) const {
    return formatOf(weights, {.logScale = logScale, .range = range});
}

QuantFormat LayerQuantisers::outputFormat(const QuantiserState& state) const {
    return formatOf(output, state);
}

Matrix<float> applyUnquantised(const LayerParameters& layer, bool relu, const Matrix<float>& inputs) {
    return applyLayer(FloatDenseLayer{.weights = layer.weights, .biases = layer.biases, .relu = relu}, inputs);
}

bool isFinite(const Parameters& parameters) {
    return std::all_of(parameters.begin(), parameters.end(), [](const LayerParameters& layer) {
        return allFinite(layer.weights.cells()) && allFinite(layer.biases) && allFinite(layer.logWeightScales) &&
               std::isfinite(layer.output.logScale);
    });
}

}  // namespace softsensor
