#include "toolchain/layer_trace.h"

#include <fmt/core.h>

#include "toolchain/tool_output.h"

namespace softsensor {

std::optional<std::string> firstWrongNeuron(const Design& design, const TestVectors& vectors, std::string_view log) {
    std::vector<double> traced;
    for (; const std::optional<double> code = numberAfter(log, "CODE"); log = textAfter(log, "CODE")) {
        traced.push_back(*code);
    }
    const std::size_t width = design.plan.shape.requantisers;
    const std::size_t perSample = width * design.plan.schedule.totalBeats();
    const std::size_t rows = vectors.rows.rows();
    if (traced.size() != rows * perSample) {
        return std::nullopt;
    }

    const QuantizedNetwork& network = design.network;
    Codes codes(0, network.channelCount());
    for (std::size_t row = 0; row < rows; ++row) {
        codes.appendRow(vectors.rows.row(row).first(codes.columns()));
    }
    codes = withHistory(codes, network.history, vectors.restarts);
    std::size_t firstOfLayer = traced.size() - perSample;
    for (std::size_t index = 0; index < network.layers.size(); ++index) {
        const auto& layer = std::get<DenseLayer>(network.layers[index]);
        const LayerSchedule& timing = design.plan.schedule.layers[index];
        const int offset = layer.lowestCode() - design.datapath.layers[index].lowest;
        codes = applyLayer(layer, network.formatBefore(index), codes);
        for (std::size_t neuron = 0; neuron < codes.columns(); ++neuron) {
            const double got = traced[firstOfLayer + neuron * (timing.folded ? width : 1)] + offset;
            if (got != codes(rows - 1, neuron)) {
                return fmt::format("first wrong is neuron {} of layer {}, with {} for {}", neuron, index, got,
                                   codes(rows - 1, neuron));
            }
        }
        firstOfLayer += width * timing.beats;
    }
    return std::nullopt;
}

}  // namespace softsensor
