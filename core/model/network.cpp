#include "model/network.h"

#include <cmath>

#include "model/integer_inference.h"

namespace softsensor {
namespace {

FloatDenseLayer unrounded(const DenseLayer& layer, const QuantFormat& input) {
    FloatDenseLayer real{.weights = Matrix<float>(layer.outputCount(), layer.inputCount()), .relu = layer.relu};
    for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
        const Requantiser& requantiser = layer.requantisers[neuron];
        const double sumScale = std::ldexp(requantiser.multiplier * layer.output.scale, -requantiser.shift);
        real.biases.push_back(static_cast<float>(sumScale * static_cast<double>(layer.biases[neuron])));
        std::ranges::transform(layer.weights.row(neuron), real.weights.row(neuron).begin(), [&](double code) {
            return static_cast<float>(sumScale / input.scale * (code - layer.weightZeroPoint));
        });
    }
    return real;
}

}  // namespace

FloatNetwork unrounded(const QuantizedNetwork& network) {
    FloatNetwork real{.inputStage = network.inputStage,
                      .history = network.history,
                      .outputs = network.outputs,
                      .softmax = network.softmax};
    for (const Layer& layer : network.layers) {
        const DenseLayer* const neurons = neuronsOf(layer);
        const Window* const window = windowOf(layer);
        real.layers.push_back(neurons == nullptr
                                  ? FloatLayer(std::get<Pooling>(layer))
                                  : layerOf(unrounded(*neurons, network.formatBefore(real.layers.size())),
                                            window != nullptr ? std::optional(*window) : std::nullopt));
    }
    return real;
}

Matrix<double> predict(const Network& network, const Recording& recording) {
    return std::visit([&](const auto& kind) { return predict(kind, recording); }, network);
}

Matrix<double> predictRows(const Network& network, const Recording& recording, const RowList& rows) {
    if (!historyOf(network).empty()) {
        return predict(network, recording);
    }
    const Matrix<double> some = predict(network, {recording.readings.selectRows(rows)});
    Matrix<double> all(recording.readings.rows(), some.columns());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::ranges::copy(some.row(index), all.row(rows[index]).begin());
    }
    return all;
}

Result<void> validate(const Network& network) {
    return std::visit([](const auto& kind) { return validate(kind); }, network);
}

const std::vector<HistoryTap>& historyOf(const Network& network) {
    return std::visit([](const auto& kind) -> const std::vector<HistoryTap>& { return kind.history; }, network);
}

const InputStage& inputStageOf(const Network& network) {
    return std::visit([](const auto& kind) -> const InputStage& { return kind.inputStage; }, network);
}

const std::vector<OutputScaling>& outputsOf(const Network& network) {
    return std::visit([](const auto& kind) -> const std::vector<OutputScaling>& { return kind.outputs; }, network);
}

}  // namespace softsensor
