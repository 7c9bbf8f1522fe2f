// The vector paths of inference, against sums written out in full.

#include <random>

#include "model/integer_inference.h"
#include "train/instruction_sets.h"

namespace softsensor {
namespace {

std::int32_t codeOfNeuron(const DenseLayer& layer, std::size_t neuron, std::span<const std::int32_t> inputs,
                          std::int32_t inputZero) {
    std::int64_t sum = layer.biases[neuron];
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        sum += (inputs[input] - inputZero) * (std::int64_t{layer.weights(neuron, input)} - layer.weightZeroPoint);
    }
    return layer.requantisers[neuron].apply(sum, -32768, 32767);
}

TEST(VectorInference, IsExactForSumsOfEveryWidth) {
    std::mt19937_64 engine(1);
    const auto draw = [&](const IntegerFormat& format) {
        return static_cast<std::int32_t>(std::uniform_int_distribution(format.min(), format.max())(engine));
    };
    for (int weightBits = 2; weightBits <= 32; ++weightBits) {
        const QuantFormat input{.codes = {.bits = std::min(weightBits, 16)}, .zeroPoint = -1};
        const std::size_t width = weightBits == 32 ? 1000 : 1 + engine() % 70;
        DenseLayer layer{.weightFormat = {.bits = weightBits},
                         .weightZeroPoint = 1,
                         .weights = Matrix<std::int32_t>(1 + engine() % 70, width),
                         .output = {.codes = {.bits = 16}}};
        std::ranges::generate(layer.weights.cells(), [&] { return draw(layer.weightFormat); });
        Codes inputs(7, width);
        std::ranges::generate(inputs.cells(), [&] { return draw(input.codes); });
        for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
            // The bias cancels the first sample's sum, so that its last bit decides the code.
            std::int64_t bias = draw({.bits = 8});
            for (std::size_t index = 0; index < width; ++index) {
                bias -= (inputs(0, index) + 1) * (std::int64_t{layer.weights(neuron, index)} - 1);
            }
            layer.biases.push_back(bias);
            layer.requantisers.push_back({.multiplier = 3, .shift = neuron % 2 == 0 ? 1 : weightBits});
        }
        forEachInstructionSet([&] {
            const Codes outputs = applyLayer(layer, input, inputs);
            for (std::size_t row = 0; row < inputs.rows(); ++row) {
                for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
                    ASSERT_EQ(outputs(row, neuron), codeOfNeuron(layer, neuron, inputs.row(row), -1))
                        << weightBits << " bits";
                }
            }
        });
    }
}

}  // namespace
}  // namespace softsensor
