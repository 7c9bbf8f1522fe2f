#include "model/integer_inference.h"

#include <cmath>
#include <limits>

#include "model/affine_map.h"

namespace softsensor {
namespace {

/// Whether T holds every product and every partial sum exactly, whatever the inputs.
template <typename T>
bool isExactIn(const DenseLayer& layer, const QuantFormat& input) {
    // The inputs' zero point is one of their codes, so each product can be zero, and the bounds hold for partial sums.
    const SumBounds bounds = sumBounds(layer, input);
    constexpr std::int64_t kLimit = std::int64_t{1} << std::numeric_limits<T>::digits;
    return bounds.highest < kLimit + bounds.lowest;
}

template <typename T>
Matrix<T> centred(const Matrix<std::int32_t>& codes, std::int64_t zeroPoint) {
    return codes.transformed([=](std::int32_t code) { return static_cast<T>(code) - static_cast<T>(zeroPoint); });
}

/// Floating-point units multiply and add faster than integer ones, and exactly while the sums fit their significand.
/// So each layer sums in the narrowest type that is exact for it.
class PreparedNeurons {
public:
    PreparedNeurons(const DenseLayer& layer, const QuantFormat& input) : layer_(layer), inputZero_(input.zeroPoint) {
        if (layer.weightFormat.bits <= std::numeric_limits<float>::digits && isExactIn<float>(layer, input)) {
            inFloats_ = mapIn<float>();
        } else if (isExactIn<double>(layer, input)) {
            inDoubles_ = mapIn<double>();
        }
    }

    Codes apply(const Codes& inputs) const {
        if (inFloats_) {
            return requantised(inFloats_->apply(centred<float>(inputs, inputZero_)));
        }
        return inDoubles_ ? requantised(inDoubles_->apply(centred<double>(inputs, inputZero_)))
                          : requantised(integerSums(inputs));
    }

private:
    template <typename T>
    AffineMap<T> mapIn() const {
        return {centred<T>(layer_.weights, layer_.weightZeroPoint),
                std::vector<T>(layer_.biases.begin(), layer_.biases.end())};
    }

    Matrix<std::int64_t> integerSums(const Codes& inputs) const {
        Matrix<std::int64_t> sums(inputs.rows(), layer_.outputCount());
        for (std::size_t row = 0; row < inputs.rows(); ++row) {
            for (std::size_t neuron = 0; neuron < layer_.outputCount(); ++neuron) {
                std::int64_t sum = layer_.biases[neuron];
                for (std::size_t input = 0; input < layer_.inputCount(); ++input) {
                    sum += (inputs(row, input) - inputZero_) *
                           (std::int64_t{layer_.weights(neuron, input)} - layer_.weightZeroPoint);
                }
                sums(row, neuron) = sum;
            }
        }
        return sums;
    }

    template <typename T>
    Codes requantised(const Matrix<T>& sums) const {
        const std::int32_t zero = layer_.output.zeroPoint;
        const std::int32_t lowest = layer_.lowestCode() - zero;
        const std::int32_t highest = static_cast<std::int32_t>(layer_.output.codes.max()) - zero;
        Codes outputs(sums.rows(), sums.columns());
        for (std::size_t neuron = 0; neuron < sums.columns(); ++neuron) {
            const Requantiser requantiser = layer_.requantisers[neuron];
            for (std::size_t row = 0; row < sums.rows(); ++row) {
                const auto sum = static_cast<std::int64_t>(sums(row, neuron));
                if constexpr (std::is_same_v<T, float>) {
                    // A sum of 24 bits leaves room for Requantiser::apply in 64 bits instead of 128.
                    const std::int64_t half = (std::int64_t{1} << requantiser.shift) >> 1;
                    const std::int64_t rounded = (sum * requantiser.multiplier + half) >> requantiser.shift;
                    outputs(row, neuron) = zero + static_cast<std::int32_t>(std::min<std::int64_t>(
                                                      std::max<std::int64_t>(rounded, lowest), highest));
                } else {
                    outputs(row, neuron) = zero + requantiser.apply(sum, lowest, highest);
                }
            }
        }
        return outputs;
    }

    DenseLayer layer_;
    std::int32_t inputZero_;
    std::optional<AffineMap<float>> inFloats_;
    std::optional<AffineMap<double>> inDoubles_;
};

class PreparedLayer {
public:
    PreparedLayer(const Layer& layer, const QuantFormat& input)
        : window_(windowOf(layer)), isPooling_(neuronsOf(layer) == nullptr), padding_(input.zeroPoint) {
        if (!isPooling_) {
            neurons_.emplace(*neuronsOf(layer), input);
        } else if (std::get<Pooling>(layer).kind == PoolKind::Average) {
            neurons_.emplace(averagingNeuron(*window_, input), input);
        }
    }

    Codes apply(const Codes& inputs) const {
        if (!neurons_) {
            return maximaOf(*window_, inputs);
        }
        const auto fire = [this](const Codes& rows) { return neurons_->apply(rows); };
        return window_ != nullptr ? slide(*window_, isPooling_, inputs, padding_, fire) : fire(inputs);
    }

private:
    const Window* window_;
    bool isPooling_;
    std::int32_t padding_;
    std::optional<PreparedNeurons> neurons_;
};

std::vector<PreparedLayer> prepareLayers(const QuantizedNetwork& network) {
    std::vector<PreparedLayer> layers;
    for (std::size_t index = 0; index < network.layers.size(); ++index) {
        layers.emplace_back(network.layers[index], network.formatBefore(index));
    }
    return layers;
}

Codes applyAll(const QuantizedNetwork& network, std::span<const PreparedLayer> layers, const Codes& inputs,
               std::span<const std::size_t> restarts) {
    return inChunks<std::int32_t>(withHistory(inputs, network.history, restarts),
                                  outputOf(network.layers.back()).size(), [&](Codes codes) {
                                      for (const PreparedLayer& layer : layers) {
                                          codes = layer.apply(codes);
                                      }
                                      return codes;
                                  });
}

}  // namespace

Codes quantiseInputs(const QuantizedNetwork& network, const Matrix<double>& readings) {
    return network.inputFormat.quantise(network.inputStage.apply(readings));
}

Codes applyLayer(const Layer& layer, const QuantFormat& inputFormat, const Codes& inputs) {
    return PreparedLayer(layer, inputFormat).apply(inputs);
}

Codes inferCodes(const QuantizedNetwork& network, const Codes& inputs, std::span<const std::size_t> restarts) {
    return applyAll(network, prepareLayers(network), inputs, restarts);
}

Matrix<double> predict(const QuantizedNetwork& network, const Recording& recording) {
    const std::vector<PreparedLayer> layers = prepareLayers(network);
    const QuantFormat& format = network.outputFormat();
    Matrix<double> predictions = inStretches(recording, network.history, [&](const Recording& stretch) {
        return format.dequantise(
            applyAll(network, layers, quantiseInputs(network, stretch.readings), stretch.restarts));
    });
    return inTargetUnits(std::move(predictions), network.outputs, network.softmax);
}

}  // namespace softsensor
