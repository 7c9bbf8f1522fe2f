#include "search/surrogate.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include <Eigen/Cholesky>

namespace softsensor {
namespace {

// How much errors differ between models is learnt from the observations, starting from so many of this size.
constexpr double kPriorSpread = 0.3;
constexpr double kPriorCount = 3;
// These are shares of that difference.
constexpr double kLuck = 0.15;  // Of one training.
constexpr double kLevel = 3;
constexpr double kSlope = 0.5;

/// Rounding matters less with each bit.
double coarseness(double bits) {
    return std::exp2((3 - bits) / 1.5);
}

double meanCoarseness(const std::vector<int>& widths, int usual) {
    double sum = 0;
    for (const int bits : widths) {
        sum += coarseness(bits);
    }
    return widths.empty() ? coarseness(usual) : sum / static_cast<double>(widths.size());
}

/// Before any evidence, narrow and coarse models are expected to do worse.
double trend(const Traits& traits) {
    return 0.15 * traits[0] + 0.1 * traits[3] + 0.1 * traits[4];
}

double covariance(const Traits& first, const Traits& second) {
    double squares = 0;
    for (std::size_t index = 0; index < first.size(); ++index) {
        squares += std::pow(first[index] - second[index], 2);
    }
    const double distance = std::sqrt(3 * squares);
    return (1 + distance) * std::exp(-distance) + kLevel * kLevel +
           kSlope * kSlope * std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

}  // namespace

Belief Belief::with(const Belief& evidence) const {
    const double trust = spread * spread / (spread * spread + evidence.spread * evidence.spread);
    return {std::lerp(mean, evidence.mean, trust), evidence.spread * std::sqrt(trust)};
}

double Belief::chanceBelow(double level) const {
    return std::erfc((mean - level) / spread / std::numbers::sqrt2) / 2;
}

double Belief::expectedGain(double level) const {
    const double gap = level - mean;
    return gap * chanceBelow(level) +
           spread * std::exp(-gap * gap / (2 * spread * spread)) / std::sqrt(2 * std::numbers::pi);
}

Traits traitsOf(const ModelSpec& spec, bool usesHistory) {
    const auto narrowness = [](int neurons) { return 2.5 / std::sqrt(neurons); };
    const DigitBudget* const budget = spec.budget();
    return {
        narrowness(spec.hidden.empty() ? 1 : spec.hidden.front()),
        spec.hidden.size() > 1 ? 0.4 * narrowness(spec.hidden.back()) : 0,
        0.3 * std::log2(std::max<std::size_t>(spec.hidden.size(), 1)),
        budget != nullptr ? coarseness(1 + 2.4 * budget->digits) : meanCoarseness(spec.widths.weightBits, spec.bits),
        meanCoarseness(spec.widths.activationBits, spec.bits),
        usesHistory ? 1.0 : 0,
        budget != nullptr ? 0.25 : 0};
}

struct Surrogate::Fit {
    std::vector<Observation> observations;
    double level = 0;
    double scale = 0;
    Eigen::LLT<Eigen::MatrixXd> factors;
    Eigen::VectorXd weights;
};

Surrogate::Surrogate(std::vector<Observation> observations) : fit_(std::make_unique<Fit>()) {
    fit_->observations = std::move(observations);
    const std::vector<Observation>& known = fit_->observations;
    const auto count = std::ssize(known);
    Eigen::MatrixXd covariances(count, count);
    Eigen::VectorXd residuals(count);
    for (Eigen::Index row = 0; row < count; ++row) {
        for (Eigen::Index column = 0; column <= row; ++column) {
            covariances(row, column) = covariance(known[row].traits, known[column].traits);
        }
        covariances(row, row) += kLuck * kLuck + std::pow(known[row].logError.spread / kPriorSpread, 2);
        residuals(row) = known[row].logError.mean - trend(known[row].traits);
    }
    fit_->level = residuals.mean();
    residuals.array() -= fit_->level;
    fit_->weights = fit_->factors.compute(covariances).solve(residuals);
    fit_->scale = std::sqrt((residuals.dot(fit_->weights) + kPriorCount * kPriorSpread * kPriorSpread) /
                            (static_cast<double>(count - 1) + kPriorCount));
}

Surrogate::~Surrogate() = default;

Belief Surrogate::predict(const Traits& traits) const {
    Eigen::VectorXd similarities(fit_->weights.size());
    for (Eigen::Index index = 0; index < similarities.size(); ++index) {
        similarities(index) = covariance(traits, fit_->observations[index].traits);
    }
    const double explained = fit_->factors.matrixL().solve(similarities).squaredNorm();
    return {fit_->level + trend(traits) + similarities.dot(fit_->weights),
            fit_->scale * std::sqrt(std::max(0.0, covariance(traits, traits) - explained) + kLuck * kLuck)};
}

}  // namespace softsensor
