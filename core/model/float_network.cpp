#include "model/float_network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/values.h"
#include "model/affine_map.h"
#include "model/invalid_network.h"

namespace softsensor {
namespace {

double onGrid(double value, const QuantFormat& grid) {
    const double code = std::nearbyint(value / grid.scale + grid.zeroPoint);
    return grid.scale * (std::clamp<double>(code, double(grid.codes.min()), double(grid.codes.max())) - grid.zeroPoint);
}

Matrix<float> meansOf(const Matrix<float>& patches) {
    Matrix<float> means(patches.rows(), 1);
    for (std::size_t patch = 0; patch < patches.rows(); ++patch) {
        const std::span<const float> values = patches.row(patch);
        means(patch, 0) = std::reduce(values.begin(), values.end()) / static_cast<float>(values.size());
    }
    return means;
}

class PreparedLayer {
public:
    explicit PreparedLayer(const FloatLayer& layer) : layer_(layer), neurons_(neuronsOf(layer)) {
        if (neurons_ != nullptr) {
            map_.emplace(neurons_->weights, neurons_->biases);
        }
    }

    Matrix<float> apply(const Matrix<float>& inputs) const {
        if (const auto* const pooling = std::get_if<Pooling>(&layer_)) {
            return pooling->kind == PoolKind::Maximum ? maximaOf(pooling->window, inputs)
                                                      : slide(pooling->window, /*eachMap=*/true, inputs, 0.0F, meansOf);
        }
        const Window* const window = windowOf(layer_);
        const auto sum = [this](const Matrix<float>& rows) { return map_->apply(rows); };
        Matrix<float> values = window != nullptr ? slide(*window, /*eachMap=*/false, inputs, 0.0F, sum) : sum(inputs);
        if (neurons_->relu) {
            std::ranges::transform(values.cells(), values.cells().begin(), [](float x) { return std::max(x, 0.0F); });
        }
        if (const std::optional<QuantFormat>& grid = neurons_->outputGrid) {
            std::ranges::transform(values.cells(), values.cells().begin(),
                                   [&](float value) { return static_cast<float>(onGrid(value, *grid)); });
        }
        return values;
    }

private:
    const FloatLayer& layer_;
    const FloatDenseLayer* neurons_;
    std::optional<AffineMap<float>> map_;
};

bool isSound(const FloatDenseLayer& layer) {
    return layer.weights.rows() == layer.biases.size() && allFinite(layer.weights.cells()) && allFinite(layer.biases) &&
           (!layer.outputGrid || layer.outputGrid->isSound()) &&
           (!layer.weightGrid || layer.weightGrid->scales.size() == layer.biases.size());
}

}  // namespace

Matrix<float> applyLayer(const FloatLayer& layer, const Matrix<float>& inputs) {
    return PreparedLayer(layer).apply(inputs);
}

Matrix<double> predict(const FloatNetwork& network, const Recording& recording) {
    const std::vector<PreparedLayer> layers(network.layers.begin(), network.layers.end());
    Matrix<double> predictions = inStretches(recording, network.history, [&](const Recording& stretch) {
        Matrix<double> features = network.inputStage.apply(stretch.readings);
        for (double& value : features.cells()) {
            value = std::clamp(value, -network.channelLimit, network.channelLimit);
            value = network.inputGrid ? onGrid(value, *network.inputGrid) : value;
        }
        features = withHistory(features, network.history, stretch.restarts);
        const Matrix<float> outputs = inChunks<float>(features, network.outputs.size(), [&](Matrix<float> values) {
            for (const PreparedLayer& layer : layers) {
                values = layer.apply(values);
            }
            return values;
        });
        Matrix<double> values(outputs.rows(), outputs.columns());
        std::ranges::copy(outputs.cells(), values.cells().begin());
        return values;
    });
    return inTargetUnits(std::move(predictions), network.outputs, network.softmax);
}

Result<void> validate(const FloatNetwork& network) {
    if (!network.inputStage.isSound() || !(network.channelLimit > 0) ||
        (network.inputGrid && !network.inputGrid->isSound()) ||
        !areSoundTaps(network.history, network.inputStage.channels.size())) {
        return invalidNetwork("inputs");
    }
    std::size_t width = network.inputStage.channels.size() + network.history.size();
    for (const FloatLayer& layer : network.layers) {
        const FloatDenseLayer* const neurons = neuronsOf(layer);
        if (!readsExactly(layer, width) || (neurons != nullptr && !isSound(*neurons))) {
            return invalidNetwork("sizes or weights");
        }
        width = outputOf(layer).size();
    }
    if (network.outputs.size() != width) {
        return invalidNetwork("outputs");
    }
    return {};
}

}  // namespace softsensor
