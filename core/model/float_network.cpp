#include "model/float_network.h"

#include <algorithm>
#include <numeric>

#include "model/invalid_network.h"

namespace softsensor {

Matrix<double> predict(const FloatNetwork& network, const Recording& recording) {
    const Matrix<double> features =
        withHistory(network.inputStage.apply(recording.readings), network.history, recording.restarts);
    Matrix<double> predictions(features.rows(), network.outputs.size());
    std::vector<float> values;
    std::vector<float> next;
    for (std::size_t row = 0; row < features.rows(); ++row) {
        values.assign(features.row(row).begin(), features.row(row).end());
        for (const FloatDenseLayer& layer : network.layers) {
            next.clear();
            for (std::size_t neuron = 0; neuron < layer.biases.size(); ++neuron) {
                const float sum = std::inner_product(values.begin(), values.end(), layer.weights.row(neuron).begin(),
                                                     layer.biases[neuron]);
                next.push_back(layer.relu ? std::max(sum, 0.0F) : sum);
            }
            values.swap(next);
        }
        for (std::size_t target = 0; target < values.size(); ++target) {
            predictions(row, target) = network.outputs[target].apply(values[target]);
        }
    }
    return predictions;
}

Result<void> validate(const FloatNetwork& network) {
    if (!network.inputStage.isSound() || !areSoundTaps(network.history, network.inputStage.channels.size())) {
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
