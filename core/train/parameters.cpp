#include "train/parameters.h"

#include <cmath>

#include "base/values.h"
#include "model/float_network.h"

namespace softsensor {
namespace {

QuantFormat formatOf(const Quantiser& quantiser, const QuantiserState& state) {
    if (quantiser.rule == RangeRule::Learnt) {
        return {.codes = quantiser.codes, .scale = std::exp(state.logScale)};
    }
    if (quantiser.rule == RangeRule::Given) {
        return {quantiser.codes, quantiser.scale, quantiser.zeroPoint};
    }
    return formatSpanning(state.range, quantiser.codes);
}

}  // namespace

QuantFormat LayerQuantisers::weightFormat(float logScale, const Range& range) const {
    return formatOf(weights, {.logScale = logScale, .range = range});
}

QuantFormat LayerQuantisers::outputFormat(const QuantiserState& state) const {
    return formatOf(output, state);
}

LayerParameters zeroLayer(std::size_t neurons, std::size_t inputs) {
    return {.weights = Matrix<float>(neurons, inputs),
            .biases = std::vector<float>(neurons),
            .logWeightScales = std::vector<float>(neurons)};
}

Matrix<float> applyUnquantised(const LayerParameters& layer, const Matrix<float>& inputs) {
    Matrix<float> values =
        applyLayer(layerOf(FloatDenseLayer{layer.weights, layer.biases, layer.form.relu}, layer.form.window), inputs);
    if (const float ceiling = layer.form.ceiling; ceiling < kInfinity) {
        std::ranges::transform(values.cells(), values.cells().begin(),
                               [=](float value) { return std::min(value, ceiling); });
    }
    for (const Pooling& pooling : layer.form.pools) {
        values = applyLayer(pooling, values);
    }
    return values;
}

void rescaleNeuron(LayerParameters& layer, std::size_t neuron, float factor, LayerParameters* next) {
    layer.biases[neuron] *= factor;
    for (float& weight : layer.weights.row(neuron)) {
        weight *= factor;
    }
    for (std::size_t reader = 0; next != nullptr && reader < next->weights.rows(); ++reader) {
        const std::size_t perMap = next->weights.columns() / layer.biases.size();
        for (float& weight : next->weights.row(reader).subspan(neuron * perMap, perMap)) {
            weight /= factor;
        }
    }
}

bool isFinite(const Parameters& parameters) {
    return std::all_of(parameters.begin(), parameters.end(), [](const LayerParameters& layer) {
        return allFinite(layer.weights.cells()) && allFinite(layer.biases) && allFinite(layer.logWeightScales) &&
               std::isfinite(layer.output.logScale);
    });
}

}  // namespace softsensor
