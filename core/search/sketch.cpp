#include "search/sketch.h"

#include <cmath>
#include <random>

#include "fixed/signed_digits.h"

namespace softsensor {
namespace {

constexpr int kMultiplierBits = 15;

DenseLayer sketchLayer(const ModelSpec& spec, std::size_t index, std::size_t inputs, std::size_t neurons,
                       const QuantFormat& input, std::mt19937& random) {
    const auto bitsAt = [&](const std::vector<int>& widths) { return widths.empty() ? spec.bits : widths[index]; };
    const bool isHidden = index < spec.hidden.size();
    const DigitBudget* const budget = spec.budget();
    DenseLayer layer{
        .weightFormat = {budget != nullptr ? budget->fixedBits() + 1 : bitsAt(spec.widths.weightBits)},
        .weights = {neurons, inputs},
        .output = {.codes = {isHidden ? bitsAt(spec.widths.activationBits) : *spec.widths.outputBits, !isHidden}},
        .relu = isHidden};
    // Trained weights crowd around zero, as the product of two even draws does.
    const auto draw = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    const auto largest = static_cast<double>(layer.weightFormat.max()) / (budget != nullptr ? 2 : 1);
    for (std::int32_t& weight : layer.weights.cells()) {
        const double share = 2 * draw() - 1;
        weight = static_cast<std::int32_t>(std::lround(largest * share * std::sqrt(draw())));
        weight = budget != nullptr ? static_cast<std::int32_t>(leadingDigits(weight, budget->digits).value()) : weight;
    }
    layer.weights(0, 0) = static_cast<std::int32_t>(budget != nullptr ? (largest + 1) / 2 : largest);
    const double spread = largest * static_cast<double>(input.codes.max()) * std::sqrt(inputs) / 4;
    const Requantiser common =
        Requantiser::approximate(static_cast<double>(layer.output.codes.max()) / spread, kMultiplierBits);
    for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
        layer.biases.push_back(std::llround(spread * (draw() - 0.5)));
        layer.requantisers.push_back(
            budget != nullptr
                ? Requantiser{1, std::max(0, common.shift - kMultiplierBits)}
                : Requantiser{static_cast<std::int32_t>(common.multiplier * (1 + draw()) / 2), common.shift});
    }
    return layer;
}

}  // namespace

QuantizedNetwork sketchNetwork(const ModelSpec& spec, const DatasetInfo& dataset, const SketchInputs& inputs) {
    QuantizedNetwork network{.inputFormat = {.codes = {spec.widths.inputBits.value_or(inputs.bits)}},
                             .history = inputs.history,
                             .outputs = std::vector<OutputScaling>(dataset.targets.size())};
    for (int column = 0; column < std::ssize(dataset.inputs); ++column) {
        network.inputStage.columns.emplace_back();
        network.inputStage.channels.push_back({.terms = {{column}}});
    }
    std::mt19937 random(1);
    std::size_t width = dataset.inputs.size() + inputs.history.size();
    for (std::size_t index = 0; index <= spec.hidden.size(); ++index) {
        const std::size_t neurons = index < spec.hidden.size() ? spec.hidden[index] : dataset.targets.size();
        network.layers.emplace_back(
            sketchLayer(spec, index, std::exchange(width, neurons), neurons, network.outputFormat(), random));
    }
    return network;
}

}  // namespace softsensor
