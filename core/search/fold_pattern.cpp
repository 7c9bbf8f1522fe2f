#include "search/fold_pattern.h"

#include <cmath>
#include <numeric>

#include "search/prospects.h"

namespace softsensor {
namespace {

constexpr double kPriorScatter = 0.15;
constexpr double kSmallestShare = 1e-6;

double meanOf(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

std::vector<double> sharesOf(std::span<const double> errors) {
    const double mean = meanOf(errors);
    std::vector<double> shares;
    for (const double error : errors) {
        shares.push_back(mean > 0 ? std::max(error / mean, kSmallestShare) : 1);
    }
    return shares;
}

}  // namespace

FoldPattern::FoldPattern(std::span<const double> firstGuess) : usual_(sharesOf(firstGuess)), scatter_(kPriorScatter) {}

void FoldPattern::learn(std::span<const double> errors) {
    shares_.push_back(sharesOf(errors));
    const auto models = static_cast<double>(shares_.size());
    double squares = 0;
    for (std::size_t fold = 0; fold < usual_.size(); ++fold) {
        usual_[fold] += (shares_.back()[fold] - usual_[fold]) / models;
        for (const std::vector<double>& shares : shares_) {
            squares += std::pow(std::log(shares[fold] / usual_[fold]), 2) / static_cast<double>(usual_.size());
        }
    }
    scatter_ = std::sqrt((squares + kPriorScatter * kPriorScatter) / models);
}

Belief FoldPattern::foretell(std::span<const double> errors) const {
    const double unseen = 1.0 / static_cast<double>(errors.size()) - 1.0 / static_cast<double>(usual_.size());
    return {logarithm(meanOf(errors) / meanOf(std::span(usual_).first(errors.size()))), scatter_ * std::sqrt(unseen)};
}

}  // namespace softsensor
