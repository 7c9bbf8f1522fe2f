#include "model/float_network.h"

#include <algorithm>

#include "model/affine_map.h"
#include "model/invalid_network.h"

namespace softsensor {

namespace {

Matrix<float> activated(Matrix<float> sums, bool relu) {
    if (relu) {
        std::ranges::transform(sums.cells(), sums.cells().begin(), [](float sum) { return std::max(sum, 0.0F); });
    }
    return sums;
}

}  // namespace

Matrix<float> applyLayer(const FloatDenseLayer& layer, const Matrix<float>& inputs) {
    return activated(AffineMap<float>(layer.weights, layer.biases).apply(inputs), layer.relu);
}

Matrix<double> predict(const FloatNetwork& network, const Recording& recording) {
    std::vector<AffineMap<float>> maps;
    for (const FloatDenseLayer& layer : network.layers) {
        maps.emplace_back(layer.weights, layer.biases);
    }
    Matrix<double> features = network.inputStage.apply(recording.readings);
    for (double& value : features.cells()) {
        value = std::clamp(value, -network.channelLimit, network.channelLimit);
    }
    features = withHistory(features, network.history, recording.restarts);
    const Matrix<float> outputs = inChunks<float>(features, network.outputs.size(), [&](Matrix<float> values) {
        for (std::size_t index = 0; index < maps.size(); ++index) {
            values = activated(maps[index].apply(values), network.layers[index].relu);
        }
        return values;
    });
    Matrix<double> predictions(outputs.rows(), outputs.columns());
    for (std::size_t row = 0; row < outputs.rows(); ++row) {
        std::ranges::transform(network.outputs, outputs.row(row), predictions.row(row).begin(), &OutputScaling::apply);
    }
    return predictions;
}

Result<void> validate(const FloatNetwork& network) {
    if (!network.inputStage.isSound() || !(network.channelLimit > 0) ||
        !areSoundTaps(network.history, network.inputStage.channels.size())) {
        return invalidNetwork("inputs");
    }
    std::size_t width = network.inputStage.channels.size() + network.history.size();
    for (const FloatDenseLayer& layer : network.layers) {
        if (layer.weights.columns() != width || layer.weights.rows() != layer.biases.size()) {
            return invalidNetwork("sizes");
        }
        width = layer.biases.size();
    }
    if (network.outputs.size() != width) {
        return invalidNetwork("outputs");
    }
    return {};
}

}  // namespace softsensor
