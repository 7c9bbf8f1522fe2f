#include "data/warnings.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "data/table.h"

namespace softsensor {
namespace {

constexpr std::size_t kFewRows = 200;
constexpr std::size_t kFewRowsPerInput = 20;
constexpr double kCopyCorrelation = 0.99999;
/// Of the training range. Test rows overshoot it a little by chance alone.
constexpr double kRangeSlack = 0.1;

struct Signal {
    std::string name;
    std::vector<double> learnt;  // In the rows that train and validate.
    std::vector<double> tested;
};

Signal signalOf(const std::string& name, const Matrix<double>& values, std::size_t column, const Split& split) {
    Signal signal{.name = name};
    signal.learnt.reserve(values.rows());
    for (std::size_t row = 0; row < values.rows(); ++row) {
        if (split.roles[row] != kUnusedRow) {
            (split.roles[row] == kTestRow ? signal.tested : signal.learnt).push_back(values(row, column));
        }
    }
    return signal;
}

double correlation(std::span<const double> left, std::span<const double> right) {
    double meanLeft = 0;
    double meanRight = 0;
    double leftEnergy = 0;
    double rightEnergy = 0;
    double shared = 0;
    for (std::size_t row = 0; row < left.size(); ++row) {
        const double leftStep = left[row] - meanLeft;
        const double rightStep = right[row] - meanRight;
        meanLeft += leftStep / static_cast<double>(row + 1);
        meanRight += rightStep / static_cast<double>(row + 1);
        leftEnergy += leftStep * (left[row] - meanLeft);
        rightEnergy += rightStep * (right[row] - meanRight);
        shared += leftStep * (right[row] - meanRight);
    }
    return leftEnergy > 0 && rightEnergy > 0 ? shared / std::sqrt(leftEnergy) / std::sqrt(rightEnergy) : 0;
}

/// A round or all-nines extreme, such as -200 or 9999, that lies far from every other value.
bool isLikelyMissingCode(double extreme, std::span<const double> values) {
    const double magnitude = std::floor(std::abs(extreme));
    const bool looksChosen =
        magnitude >= 99 && (std::fmod(std::abs(extreme), 100) == 0 || std::fmod(magnitude, 100) == 99 ||
                            magnitude == 32767 || magnitude == 32768 || magnitude == 65535);
    double nearest = HUGE_VAL;
    double farthest = 0;
    for (const double value : looksChosen ? values : std::span<const double>()) {
        if (value != extreme && !std::isnan(value)) {
            nearest = std::min(nearest, std::abs(value - extreme));
            farthest = std::max(farthest, std::abs(value - extreme));
        }
    }
    return farthest > nearest && nearest > 0.25 * (farthest - nearest);
}

void checkSignal(const Signal& signal, std::vector<std::string>& warnings) {
    const auto range = std::ranges::minmax(signal.learnt);
    if (range.min == range.max) {
        warnings.push_back(fmt::format("Column {} is constant at {:g}, so a model can learn nothing from it.",
                                       inQuotes(signal.name), range.min));
    }
    warnOfMissingCode(signal.name, signal.learnt, warnings);
    const double slack = kRangeSlack * (range.max - range.min);
    const auto outside = std::ranges::count_if(
        signal.tested, [&](double value) { return value < range.min - slack || value > range.max + slack; });
    if (outside > 0) {
        warnings.push_back(
            fmt::format("In {} of {} test rows, column {} is well outside the range of training ({:g} to {:g}).",
                        outside, signal.tested.size(), inQuotes(signal.name), range.min, range.max));
    }
}

}  // namespace

void warnOfMissingCode(const std::string& column, std::span<const double> values, std::vector<std::string>& warnings) {
    const ColumnStatistics statistics = statisticsOf(values);
    for (const double extreme : {statistics.lowest, statistics.highest}) {
        if (isLikelyMissingCode(extreme, values)) {
            warnings.push_back(
                fmt::format("Column {0} holds {1}, far from its other values. If that stands for no value, declare it "
                            "(--missing={1}).",
                            inQuotes(column), extreme));
        }
    }
}

std::vector<std::string> findWarnings(const Dataset& dataset) {
    std::vector<std::string> warnings;
    if (const std::size_t rows = dataset.split.trainingRows(0).size();
        rows < std::max(kFewRows, kFewRowsPerInput * dataset.inputNames.size())) {
        warnings.push_back(fmt::format(
            "Only {} rows train each model, so its errors will be uncertain. Record more if you can.", rows));
    }
    std::vector<Signal> targets;
    for (std::size_t column = 0; column < dataset.targetNames.size(); ++column) {
        targets.push_back(signalOf(dataset.targetNames[column], dataset.targets, column, dataset.split));
        checkSignal(targets.back(), warnings);
    }
    for (std::size_t column = 0; column < dataset.inputNames.size(); ++column) {
        const Signal input = signalOf(dataset.inputNames[column], dataset.inputs.readings, column, dataset.split);
        checkSignal(input, warnings);
        if (std::ranges::adjacent_find(input.learnt, std::greater_equal()) == input.learnt.end()) {
            warnings.push_back(fmt::format(
                "Input {} rises in every row, as a clock or a counter does. Leave it out unless it is a sensor.",
                inQuotes(input.name)));
        }
        for (const Signal& target : targets) {
            if (std::abs(correlation(input.learnt, target.learnt)) > kCopyCorrelation) {
                warnings.push_back(
                    fmt::format("Input {} is a copy of target {}, perhaps in other units. Leave it out unless the real "
                                "sensor will have it.",
                                inQuotes(input.name), inQuotes(target.name)));
            }
        }
    }
    return warnings;
}

}  // namespace softsensor
