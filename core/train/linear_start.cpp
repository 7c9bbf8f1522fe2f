#include "train/linear_start.h"

#include "train/sampling.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

constexpr std::size_t kFittedRows = 10'000;
/// Keeps the weights of duplicate columns small.
constexpr double kShrinkage = 1e-6;

/// A neuron per target. On uncorrelated channels, the coefficient of each is its covariance with the target.
LayerParameters leastSquares(const Samples& samples) {
    const RowList rows = thinned(allRows(samples.count()), kFittedRows);
    const Matrix<double> features = selectAs<double>(samples.features, rows);
    const InputStage whitening{.channels = whiteningChannels(features, kShrinkage)};
    const Matrix<double> white = whitening.apply(features);
    const auto count = static_cast<double>(rows.size());
    LayerParameters fit = zeroLayer(samples.targets.columns(), features.columns());
    for (std::size_t target = 0; target < samples.targets.columns(); ++target) {
        double bias = 0;
        std::vector<double> covariances(white.columns());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double share = samples.targets(rows[row], target) / count;
            bias += share;
            for (std::size_t channel = 0; channel < white.columns(); ++channel) {
                covariances[channel] += share * white(row, channel);
            }
        }
        std::ranges::transform(covariances, fit.weights.row(target).begin(),
                               [](double each) { return static_cast<float>(each); });
        fit.biases[target] = static_cast<float>(bias);
    }
    absorb(fit, whitening.channels);
    return fit;
}

/// Neuron 2n is neuron n of `layer`, and neuron 2n + 1 its negative.
LayerParameters withBothSigns(const LayerParameters& layer, std::size_t neurons) {
    LayerParameters both = zeroLayer(neurons, layer.weights.columns());
    for (std::size_t neuron = 0; neuron < layer.biases.size(); ++neuron) {
        std::ranges::copy(layer.weights.row(neuron), both.weights.row(2 * neuron).begin());
        std::ranges::transform(layer.weights.row(neuron), both.weights.row(2 * neuron + 1).begin(), std::negate());
        both.biases[2 * neuron] = layer.biases[neuron];
        both.biases[2 * neuron + 1] = -layer.biases[neuron];
    }
    return both;
}

/// Undoes withBothSigns, since x = relu(x) - relu(-x).
LayerParameters joiningSigns(std::size_t targets, std::size_t inputs) {
    LayerParameters layer = zeroLayer(targets, inputs);
    for (std::size_t target = 0; target < targets; ++target) {
        layer.weights(target, 2 * target) = 1;
        layer.weights(target, 2 * target + 1) = -1;
    }
    return layer;
}

}  // namespace

std::optional<Parameters> linearParameters(const Samples& samples, std::span<const int> hidden) {
    const std::size_t targets = samples.targets.columns();
    if (samples.features.columns() > kMaxMixedColumns ||
        std::ranges::any_of(hidden, [&](std::size_t neurons) { return neurons < 2 * targets; })) {
        return std::nullopt;
    }
    Parameters parameters{leastSquares(samples)};
    for (const std::size_t neurons : hidden) {
        parameters.back() = withBothSigns(parameters.back(), neurons);
        parameters.push_back(joiningSigns(targets, neurons));
    }
    parameters.back().form.relu = false;
    return parameters;
}

}  // namespace softsensor
