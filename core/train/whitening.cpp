#include "train/whitening.h"

#include <cmath>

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

/// The lower triangle.
Matrix<double> correlations(const Matrix<double>& standardised) {
    Matrix<double> products(standardised.columns(), standardised.columns());
    for (std::size_t row = 0; row < standardised.rows(); ++row) {
        const std::span<const double> sample = standardised.row(row);
        for (std::size_t first = 0; first < sample.size(); ++first) {
            const double share = sample[first] / static_cast<double>(standardised.rows());
            for (std::size_t second = 0; second <= first; ++second) {
                products(first, second) += share * sample[second];
            }
        }
    }
    return products;
}

/// The inverse of the lower triangular L for which L L' = matrix + shrinkage * I.
Matrix<double> inverseCholesky(Matrix<double> matrix, double shrinkage) {
    Matrix<double> inverse(matrix.rows(), matrix.rows());
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            double rest = matrix(row, column);
            for (std::size_t earlier = 0; earlier < column; ++earlier) {
                rest -= matrix(row, earlier) * matrix(column, earlier);
            }
            matrix(row, column) =
                column == row ? std::sqrt(std::max(rest, 0.0) + shrinkage) : rest / matrix(column, column);
        }
        for (std::size_t column = 0; column <= row; ++column) {
            double rest = column == row ? 1 : 0;
            for (std::size_t between = column; between < row; ++between) {
                rest -= matrix(row, between) * inverse(between, column);
            }
            inverse(row, column) = rest / matrix(row, row);
        }
    }
    return inverse;
}

}  // namespace

std::vector<InputChannel> whiteningChannels(const Matrix<double>& samples, double shrinkage) {
    const InputStage standard{.columns = std::vector<InputColumn>(samples.columns()),
                              .channels = standardisingChannels(samples)};
    if (samples.columns() > kMaxMixedColumns) {
        return standard.channels;
    }
    const Matrix<double> mixing = inverseCholesky(correlations(standard.apply(samples)), shrinkage);
    std::vector<InputChannel> channels(samples.columns());
    for (std::size_t row = 0; row < channels.size(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            const InputChannel& source = standard.channels[column];
            const double gain = mixing(row, column) * std::sqrt(1 + shrinkage);
            channels[row].terms.push_back({.column = static_cast<int>(column), .gain = gain * source.terms[0].gain});
            channels[row].offset += gain * source.offset;
        }
    }
    return channels;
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
