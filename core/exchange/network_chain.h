#pragma once

#include "exchange/tensor.h"
#include "model/float_network.h"

namespace softsensor {

/// Builds a network from operations that each take the result of the one before. What is linear is folded into a
/// neighbouring layer or into the scaling, so that only layers remain. An operation that has no place throws Refusal.
class NetworkChain {
public:
    /// The first axis counts the samples, and has the size 1.
    explicit NetworkChain(const Sizes& input);

    /// The present result. Each of its values is a place in the row that the last layer gives.
    const Tensor& places() const { return places_; }
    void rearrange(Tensor places) { places_ = std::move(places); }

    /// Both have the present result's sizes.
    void scaleAndShift(const Tensor& gains, const Tensor& offsets);
    /// The layer's columns follow the present result.
    void addDense(FloatDenseLayer layer);
    /// The present result as an image.
    ImageShape image() const;
    void addConvolution(const Window& window, FloatDenseLayer filters);
    void addPooling(const Pooling& pooling);
    void addRelu();
    void addRounding(const QuantFormat& grid);
    void addSoftmax();

    /// All so far is the scaling of the inputs, even where it mixes them.
    void endInputStage();
    void limitInputs(double limit);
    void addHistory(std::vector<HistoryTap> taps);
    /// What is linear from here on is the scaling of the outputs.
    void endLayers() { layersHaveEnded_ = true; }

    FloatNetwork finish() &&;

private:
    struct Affine {
        double gain = 1;
        double offset = 0;

        bool operator==(const Affine&) const = default;
    };

    void append(FloatLayer layer, bool isImage);
    /// The last layer with weights, if only maxima follow it, which commute with whatever keeps the order of values.
    FloatDenseLayer* openLayer();
    /// Whether nothing but scaling has been done to the inputs.
    bool isInInputStage() const;
    void settleInputs();
    void foldBackwards();
    /// Into the layer that reads them, in runs of `perMap` values and `columnsPerMap` weights.
    void foldForwards(FloatDenseLayer& layer, std::size_t perMap, std::size_t columnsPerMap);
    bool isPlain() const;
    void requireOwnOrder(const Window& window);

    FloatNetwork network_;
    Tensor places_;
    std::vector<Affine> pending_;  // By place: what has yet to be done to the last layer's results.
    bool layersHaveEnded_ = false;
};

}  // namespace softsensor
