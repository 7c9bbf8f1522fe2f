#include "hdl/datapath.h"

#include <algorithm>
#include <bit>
#include <set>

namespace softsensor {
namespace {

__extension__ using Wide = __int128;

struct CodeRange {
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    std::int64_t zeroPoint = 0;
};

Failure tooWide(const char* what) {
    return fail(std::string("the network's ") + what + " are too wide for a circuit", "Quantise it to fewer bits.");
}

/// Appends one neuron's weights and bias to `lowered`, and widens the datapath to hold them.
Result<void> lowerNeuron(const DenseLayer& layer, std::size_t neuron, const CodeRange& input, CircuitLayer& lowered,
                         Datapath& datapath) {
    Wide bias = layer.biases[neuron];
    Wide lowestSum = 0;
    Wide highestSum = 0;
    for (std::size_t k = 0; k < layer.inputCount(); ++k) {
        const std::int64_t weight = std::int64_t{layer.weights(neuron, k)} - layer.weightZeroPoint;
        datapath.weightBits = std::max(datapath.weightBits, signedBitsFor(weight, weight));
        if (datapath.weightBits > 32) {
            return tooWide("weights");
        }
        lowered.weights(neuron, k) = static_cast<std::int32_t>(weight);
        bias += Wide{weight} * (input.lowest - input.zeroPoint);
        (weight < 0 ? lowestSum : highestSum) += Wide{weight} * (input.highest - input.lowest);
    }
    const Wide lowest = lowestSum + std::min<Wide>(bias, 0);
    const Wide highest = highestSum + std::max<Wide>(bias, 0);
    if (lowest < INT64_MIN || highest > INT64_MAX) {
        return tooWide("sums");
    }
    datapath.sumBits = std::max(datapath.sumBits,
                                signedBitsFor(static_cast<std::int64_t>(lowest), static_cast<std::int64_t>(highest)));
    lowered.biases.push_back(static_cast<std::int64_t>(bias));
    return {};
}

void noteDelays(Datapath& datapath) {
    std::set<int> channels;
    for (const HistoryTap& tap : datapath.history) {
        if (tap.kind == TapKind::Delay) {
            channels.insert(tap.channel);
            datapath.longestDelay = std::max(datapath.longestDelay, tap.length);
        }
    }
    datapath.delayedChannels.assign(channels.begin(), channels.end());
}

}  // namespace

int bitsFor(std::int64_t highest) {
    return std::max(1, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(highest))));
}

int Datapath::delayBits() const {
    return bitsFor(longestDelay);
}

Result<Datapath> lowerNetwork(const QuantizedNetwork& network) {
    TRY(validate(network));
    Datapath datapath{.channels = static_cast<int>(network.channelCount()),
                      .outputs = static_cast<int>(network.outputs.size()),
                      .inputCodes = network.inputFormat.codes,
                      .outputCodes = network.outputFormat().codes,
                      .history = network.history};
    noteDelays(datapath);
    std::set<int> shifts;
    CodeRange input{datapath.inputCodes.min(), datapath.inputCodes.max(), network.inputFormat.zeroPoint};
    for (const Layer& each : network.layers) {
        const auto& layer = std::get<DenseLayer>(each);
        const CodeRange output{layer.lowestCode(), layer.output.codes.max(), layer.output.zeroPoint};
        const std::int64_t base = &each == &network.layers.back() ? 0 : output.lowest;
        CircuitLayer lowered{.weights = {layer.outputCount(), layer.inputCount()},
                             .requantisers = layer.requantisers,
                             .zeroPoint = static_cast<std::int32_t>(output.zeroPoint - base),
                             .lowest = static_cast<std::int32_t>(output.lowest - base),
                             .highest = static_cast<std::int32_t>(output.highest - base)};
        for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
            TRY(lowerNeuron(layer, neuron, input, lowered, datapath));
            shifts.insert(layer.requantisers[neuron].shift);
            datapath.multiplierBits = std::max(datapath.multiplierBits, bitsFor(layer.requantisers[neuron].multiplier));
        }
        datapath.activationBits = std::max(datapath.activationBits, bitsFor(input.highest - input.lowest));
        datapath.codeBits =
            std::max({datapath.codeBits, signedBitsFor(lowered.lowest, lowered.highest),
                      signedBitsFor(output.lowest - output.zeroPoint, output.highest - output.zeroPoint)});
        datapath.layers.push_back(std::move(lowered));
        input = output;
    }
    datapath.sumBits = std::max(datapath.sumBits, datapath.productBits());
    datapath.shifts.assign(shifts.begin(), shifts.end());
    return datapath;
}

}  // namespace softsensor
