#include "train/diagnostics.h"

#include <cmath>

#include <fmt/format.h>

#include "model/integer_inference.h"
#include "train/sampling.h"

namespace softsensor {
namespace {

/// The same weights, between unrounded inputs and outputs.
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

StageDiagnostics compare(std::string stage, const Codes& codes, const QuantFormat& format, const Matrix<float>& reals) {
    double saturated = 0;
    double distance = 0;
    double magnitude = 0;
    for (std::size_t index = 0; index < codes.cells().size(); ++index) {
        const std::int32_t code = codes.cells()[index];
        const double real = reals.cells()[index];
        const double error = real - format.dequantise(code);
        const bool isAbove = code == format.codes.max() && error > format.scale / 2;
        const bool isBelow = code == format.codes.min() && error < -format.scale / 2;
        saturated += isAbove || isBelow ? 1 : 0;
        distance += error * error;
        magnitude += real * real;
    }
    return {.stage = std::move(stage),
            .saturatedShare = saturated / static_cast<double>(codes.cells().size()),
            .relativeErrorToFloat = magnitude > 0 ? std::sqrt(distance / magnitude) : 0};
}

}  // namespace

NetworkWidths widthsOf(const QuantizedNetwork& network) {
    NetworkWidths widths{.inputBits = network.inputFormat.codes.bits,
                         .mixesInputs = std::ranges::any_of(
                             network.inputStage.channels, [](const auto& channel) { return channel.terms.size() > 1; }),
                         .outputBits = network.outputFormat().codes.bits};
    for (const Layer& layer : network.layers) {
        widths.weightBits.push_back(std::get<DenseLayer>(layer).weightFormat.bits);
        widths.activationBits.push_back(std::get<DenseLayer>(layer).output.codes.bits);
    }
    widths.activationBits.pop_back();
    return widths;
}

std::vector<StageDiagnostics> diagnose(const QuantizedNetwork& network, const Recording& recording,
                                       const RowList& rows) {
    const auto featuresOf = [&](const auto& channels) {
        return withHistory(channels, network.history, recording.restarts);
    };
    Codes codes = featuresOf(quantiseInputs(network, recording.readings)).selectRows(rows);
    Matrix<float> reals = selectAs<float>(featuresOf(network.inputStage.apply(recording.readings)), rows);
    std::vector<StageDiagnostics> stages{compare("Inputs", codes, network.inputFormat, reals)};
    for (std::size_t index = 0; index < network.layers.size(); ++index) {
        const auto& layer = std::get<DenseLayer>(network.layers[index]);
        codes = applyLayer(layer, network.formatBefore(index), codes);
        reals = applyLayer(unrounded(layer, network.formatBefore(index)), reals);
        const bool isHidden = index + 1 < network.layers.size();
        stages.push_back(
            compare(isHidden ? fmt::format("Hidden {}", index + 1) : "Output", codes, layer.output, reals));
    }
    return stages;
}

}  // namespace softsensor
