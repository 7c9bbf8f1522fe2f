#include "model/integer_inference.h"

namespace softsensor {

Codes quantiseInputs(const QuantizedNetwork& network, const Matrix<double>& readings) {
    const Matrix<double> values = network.inputStage.apply(readings);
    Codes codes(values.rows(), values.columns());
    std::ranges::transform(values.cells(), codes.cells().begin(),
                           [&](double value) { return network.inputFormat.quantise(value); });
    return codes;
}

Codes applyLayer(const DenseLayer& layer, const QuantFormat& inputFormat, const Codes& inputs) {
    const std::int32_t zero = layer.output.zeroPoint;
    const auto highest = static_cast<std::int32_t>(layer.output.codes.max());
    Codes outputs(inputs.rows(), layer.outputCount());
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
        for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
            std::int64_t sum = layer.biases[neuron];
            for (std::size_t input = 0; input < layer.inputCount(); ++input) {
                sum += (inputs(row, input) - inputFormat.zeroPoint) *
                       (std::int64_t{layer.weights(neuron, input)} - layer.weightZeroPoint);
            }
            outputs(row, neuron) =
                zero + layer.requantisers[neuron].apply(sum, layer.lowestCode() - zero, highest - zero);
        }
    }
    return outputs;
}

Codes inferCodes(const QuantizedNetwork& network, const Codes& inputs, std::span<const std::size_t> restarts) {
    Codes codes = withHistory(inputs, network.history, restarts);
    for (std::size_t index = 0; index < network.layers.size(); ++index) {
        codes = applyLayer(std::get<DenseLayer>(network.layers[index]), network.formatBefore(index), codes);
    }
    return codes;
}

Matrix<double> predict(const QuantizedNetwork& network, const Recording& recording) {
    const Codes codes = inferCodes(network, quantiseInputs(network, recording.readings), recording.restarts);
    const QuantFormat& format = network.outputFormat();
    Matrix<double> predictions(codes.rows(), codes.columns());
    for (std::size_t row = 0; row < codes.rows(); ++row) {
        for (std::size_t target = 0; target < codes.columns(); ++target) {
            predictions(row, target) = network.outputs[target].apply(format.dequantise(codes(row, target)));
        }
    }
    return predictions;
}

}  // namespace softsensor
