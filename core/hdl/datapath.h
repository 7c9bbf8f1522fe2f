#pragma once

#include <cstdint>
#include <vector>

#include "model/quantized_network.h"

namespace softsensor {

/// How a layer reads an image. A dense layer's window covers all of it.
struct Scan {
    Window window;
    bool eachMap = false;             // A pooling: one neuron, which serves each map in turn.
    bool takesMaximum = false;        // Each operand is then the highest of its window so far.
    bool mapsAreInterleaved = false;  // In the memory, as a layer stores them. Otherwise map follows map.
    int padding = 0;                  // As an activation.
};

/// A layer as the circuit computes it. With u the codes that come in, each less the lowest that it can be:
///   result = zeroPoint + requantisers[j] applied to (biases[j] + sum over k of u[k] * weights(j, k)),
/// saturated to lowest..highest. A hidden layer's result is the next layer's u. The last layer's is the output code.
struct CircuitLayer {
    Matrix<std::int32_t> weights;
    std::vector<std::int64_t> biases;
    std::vector<Requantiser> requantisers;
    std::int32_t zeroPoint = 0;
    std::int32_t lowest = 0;
    std::int32_t highest = 0;
    std::optional<Scan> scan;  // In a network with any window, every layer has one.

    int inputs() const { return static_cast<int>(weights.columns()); }
    int neurons() const { return static_cast<int>(weights.rows()); }
};

/// A network's arithmetic, and the narrowest datapath that no input can overflow.
struct Datapath {
    std::vector<CircuitLayer> layers;
    int channels = 0;
    int outputs = 0;
    IntegerFormat inputCodes;
    IntegerFormat outputCodes;
    std::vector<HistoryTap> history;
    std::vector<int> delayedChannels;  // Each has a delay line. Rising.
    int longestDelay = 0;
    int activationBits = 1;
    int weightBits = 2;
    int sumBits = 0;
    int multiplierBits = 1;
    int codeBits = 2;
    std::vector<int> shifts;      // All that occur, rising.
    bool multipliesSums = false;  // Unless every requantiser only shifts.
    int weightDigits = 1;         // The most signed digits of any weight.
    int weightPositions = 1;      // That those digits take.
    bool buffersImage = false;    // The top keeps a copy of it, for a host that writes slowly.

    bool readsImages() const { return layers.front().scan.has_value(); }
    /// The input codes that move together.
    int wordInputs() const { return readsImages() ? 1 : channels; }
    /// Enough for any layer's inputs beside its results.
    int imageMemoryWords() const;
    int productBits() const { return activationBits + weightBits; }
    /// VHDL's integers have 32 bits, and a sum needs a little room while it is formed.
    bool needsWideSums() const { return sumBits > 30; }
    /// A delay line holds 2 to the power of this many samples.
    int delayBits() const;
};

Result<Datapath> lowerNetwork(const QuantizedNetwork& network);

/// The bits of an unsigned number, and at least one.
int bitsFor(std::int64_t highest);

constexpr int ceilDivide(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace softsensor
