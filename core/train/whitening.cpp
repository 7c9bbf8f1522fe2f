#include "train/whitening.h"

#include <cmath>

#include <Eigen/Cholesky>

namespace softsensor {
namespace {

std::vector<InputChannel> standardisingChannels(const Matrix<double>& samples) {
    const auto count = static_cast<double>(samples.rows());
    std::vector<InputChannel> channels;
    for (std::size_t column = 0; column < samples.columns(); ++column) {
        // Measured from the first sample, so that a constant column has no variance at all.
        double sum = 0;
        double squares = 0;
        for (std::size_t row = 0; row < samples.rows(); ++row) {
            const double distance = samples(row, column) - samples(0, column);
            sum += distance;
            squares += distance * distance;
        }
        const double variance = (squares - sum * sum / count) / count;
        const double gain = variance > 0 ? 1 / std::sqrt(variance) : 0;
        channels.push_back({.terms = {{.column = static_cast<int>(column), .gain = gain}},
                            .offset = -gain * (samples(0, column) + sum / count)});
    }
    return channels;
}

/// The inverse of the lower triangular L for which L L' = the correlations + shrinkage * I.
Eigen::MatrixXd decorrelating(const Matrix<double>& standardised, double shrinkage) {
    const auto size = static_cast<Eigen::Index>(standardised.columns());
    const Eigen::Map<const Eigen::MatrixXd> samples(standardised.cells().data(), size,
                                                    static_cast<Eigen::Index>(standardised.rows()));
    Eigen::MatrixXd correlations = Eigen::MatrixXd::Zero(size, size);
    // One at a time, since Eigen orders the sums of a whole product by the size of the processor's cache.
    for (const auto& sample : samples.colwise()) {
        correlations.selfadjointView<Eigen::Lower>().rankUpdate(sample, 1 / static_cast<double>(samples.cols()));
    }
    correlations.diagonal().array() += shrinkage;
    return correlations.llt().matrixL().solve(Eigen::MatrixXd::Identity(size, size));
}

}  // namespace

std::vector<InputChannel> whiteningChannels(const Matrix<double>& samples, double shrinkage) {
    const InputStage standard{.columns = std::vector<InputColumn>(samples.columns()),
                              .channels = standardisingChannels(samples)};
    if (samples.columns() > kMaxMixedColumns) {
        return standard.channels;
    }
    const Eigen::MatrixXd mixing = decorrelating(standard.apply(samples), shrinkage);
    std::vector<InputChannel> channels(samples.columns());
    for (std::size_t row = 0; row < channels.size(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            const InputChannel& source = standard.channels[column];
            const double gain = mixing(Eigen::Index(row), Eigen::Index(column)) * std::sqrt(1 + shrinkage);
            channels[row].terms.push_back({.column = static_cast<int>(column), .gain = gain * source.terms[0].gain});
            channels[row].offset += gain * source.offset;
        }
    }
    return channels;
}

void absorb(LayerParameters& layer, const std::vector<InputChannel>& channels) {
    for (std::size_t neuron = 0; neuron < layer.weights.rows(); ++neuron) {
        std::vector<double> weights(channels.size());
        double bias = layer.biases[neuron];
        for (std::size_t index = 0; index < channels.size(); ++index) {
            bias += layer.weights(neuron, index) * channels[index].offset;
            for (const ChannelTerm& term : channels[index].terms) {
                weights[term.column] += layer.weights(neuron, index) * term.gain;
            }
        }
        layer.biases[neuron] = static_cast<float>(bias);
        std::ranges::transform(weights, layer.weights.row(neuron).begin(),
                               [](double weight) { return static_cast<float>(weight); });
    }
}

double smallestOwnShare(const Matrix<double>& samples) {
    const std::vector<InputChannel> standard = standardisingChannels(samples);
    const std::vector<InputChannel> white = whiteningChannels(samples, kLeastShrinkage);
    double smallest = 1;
    for (std::size_t column = 0; column < white.size(); ++column) {
        if (const double gain = white[column].terms.back().gain; gain > 0) {
            smallest = std::min(smallest, std::pow(standard[column].terms.back().gain / gain, 2));
        }
    }
    return smallest;
}

}  // namespace softsensor
