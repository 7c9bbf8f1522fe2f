#include "train/tap_screening.h"

#include <cmath>

#include "train/sampling.h"

namespace softsensor {
namespace {

constexpr std::size_t kScreenedRows = 2000;
constexpr std::size_t kLeastScreenedRows = 500;
constexpr std::size_t kScreenedCells = 40'000;  // Rows times channels.
constexpr std::size_t kShortlist = 400;
/// Factors of products are sought only where the other taps leave more than this of the residual.
constexpr float kPoorResidualShare = 0.5F;
constexpr std::size_t kMostFactors = 4;
constexpr std::size_t kMostFittedChannels = 64;
/// A tap may look back over at most this share of the record. Anything slower could just tell the time.
constexpr std::size_t kRecordsPerMemory = 20;
/// A delay may reach further if it is plainly a dead time: if it explains kDeadTimeGain of the residual by itself.
constexpr std::size_t kRecordsPerDeadTime = 5;
constexpr float kDeadTimeGain = 0.2F;

/// A value per screened row.
using Column = std::vector<float>;

float dot(const Column& left, const Column& right) {
    // Separate sums, which the compiler turns into vectors.
    std::array<float, 8> sums{};
    std::size_t index = 0;
    for (; index + sums.size() <= left.size(); index += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane) {
            sums[lane] += left[index + lane] * right[index + lane];
        }
    }
    return std::inner_product(left.begin() + index, left.end(), right.begin() + index,
                              std::accumulate(sums.begin(), sums.end(), 0.0F));
}

/// `direction` has length 1.
void removeComponent(Column& column, const Column& direction) {
    const float amount = dot(column, direction);
    std::ranges::transform(column, direction, column.begin(),
                           [=](float value, float along) { return value - amount * along; });
}

/// To length 1. Returns false, and does nothing, if no more than rounding errors are left of it.
bool normalise(Column& column) {
    const float length = std::sqrt(dot(column, column));
    if (!(length > 1e-4F)) {
        return false;
    }
    std::ranges::transform(column, column.begin(), [gain = 1 / length](float value) { return value * gain; });
    return true;
}

/// With mean 0, and length 1 unless it is constant.
Column standardised(Column column) {
    const float mean = dot(column, Column(column.size(), 1)) / static_cast<float>(column.size());
    std::ranges::transform(column, column.begin(), [=](float value) { return value - mean; });
    normalise(column);
    return column;
}

Column squared(Column column) {
    std::ranges::transform(column, column.begin(),
                           [size = static_cast<float>(column.size())](float value) { return value * value * size; });
    return standardised(std::move(column));
}

template <typename T>
Column columnOf(const Matrix<T>& table, std::size_t index, const RowList& rows) {
    Column column(rows.size());
    std::ranges::transform(rows, column.begin(),
                           [&](std::size_t row) { return static_cast<float>(table(row, index)); });
    return standardised(std::move(column));
}

/// A least-squares fit that grows by one column at a time.
class Regression {
public:
    explicit Regression(std::vector<Column> targets) : residuals_(std::move(targets)) {}

    /// The share of the residual that a column explains, as a sum over the targets.
    float gainOf(const Column& column) const {
        const float length = dot(column, column);
        float gain = 0;
        for (std::size_t target = 0; length > 1e-7F && target < residuals_.size(); ++target) {
            const float product = dot(column, residuals_[target]);
            gain += product * product / length / unexplained_[target];
        }
        return gain;
    }

    std::vector<Column> residualSizes() const {
        std::vector<Column> sizes = residuals_;
        for (Column& column : sizes) {
            std::ranges::transform(column, column.begin(), [](float value) { return std::abs(value); });
            column = standardised(std::move(column));
        }
        return sizes;
    }

    void removeFitted(Column& column) const {
        for (const Column& direction : directions_) {
            removeComponent(column, direction);
        }
    }

    void removeLastFitted(Column& column) const { removeComponent(column, directions_.back()); }

    void add(Column column) {
        removeFitted(column);
        if (normalise(column)) {
            for (std::size_t target = 0; target < residuals_.size(); ++target) {
                removeComponent(residuals_[target], column);
                unexplained_[target] = std::max(dot(residuals_[target], residuals_[target]), 1e-9F);
            }
            directions_.push_back(std::move(column));
        }
    }

private:
    std::vector<Column> residuals_;
    std::vector<float> unexplained_ = std::vector<float>(residuals_.size(), 1);
    std::vector<Column> directions_;
};

struct Candidate {
    HistoryTap tap;
    Column column;
    float gain = 0;
};

/// Computes taps at the screened rows only.
class TapReader {
public:
    TapReader(std::size_t recordRows, const RowList& restarts, const RowList& rows) : restarts_(restarts), rows_(rows) {
        const auto longestAverage = static_cast<int>(recordRows / kRecordsPerMemory);
        const auto longestDelay = static_cast<int>(recordRows / kRecordsPerDeadTime);
        for (int shift = 1; shift <= HistoryTap::kMaxAverageShift && 1 << shift <= longestAverage; ++shift) {
            averages_.push_back({.kind = TapKind::Average, .length = shift});
        }
        // Delaying the rows' numbers tells where each delay reads, whatever the channel.
        Matrix<std::int32_t> numbers(recordRows, 1);
        std::iota(numbers.cells().begin(), numbers.cells().end(), 0);
        const auto delayed =
            withHistory(numbers, std::array{HistoryTap{.kind = TapKind::Delay, .length = 1}}, restarts);
        for (int delay = 1; delay <= std::min(HistoryTap::kMaxDelay, longestDelay); ++delay) {
            RowList sources = delayedRows_.empty() ? rows : delayedRows_.back();
            std::ranges::transform(sources, sources.begin(), [&](std::size_t row) { return delayed(row, 1); });
            delayedRows_.push_back(std::move(sources));
        }
    }

    std::size_t tapsPerChannel() const { return averages_.size() + delayedRows_.size(); }

    std::vector<Candidate> read(const Matrix<float>& channels, int index) const {
        Matrix<double> channel(channels.rows(), 1);
        for (std::size_t row = 0; row < channels.rows(); ++row) {
            channel(row, 0) = channels(row, index);
        }
        const Matrix<double> averaged = withHistory(channel, averages_, restarts_);
        std::vector<Candidate> taps;
        for (const HistoryTap& average : averages_) {
            taps.push_back({{index, TapKind::Average, average.length}, columnOf(averaged, average.length, rows_)});
        }
        for (int delay = 1; delay <= std::ssize(delayedRows_); ++delay) {
            taps.push_back({{index, TapKind::Delay, delay}, columnOf(channel, 0, delayedRows_[delay - 1])});
        }
        return taps;
    }

private:
    const RowList& restarts_;
    const RowList& rows_;
    std::vector<HistoryTap> averages_;
    std::vector<RowList> delayedRows_;
};

/// The candidates that best match what the present readings leave unexplained.
std::vector<Candidate> shortlist(const Matrix<float>& channels, const RowList& rows, const TapReader& reader,
                                 const Regression& regression) {
    std::vector<Candidate> candidates;
    for (std::size_t index = 0; index < channels.columns(); ++index) {
        const Column present = columnOf(channels, index, rows);
        const Column presentSquared = squared(present);
        for (Candidate& past : reader.read(channels, static_cast<int>(index))) {
            const auto offer = [&](Column column, const Column& known) {
                removeComponent(column, known);
                // Averages are few, and often pay only together with others.
                const float gain = regression.gainOf(column) * (past.tap.kind == TapKind::Average ? 4.0F : 1.0F);
                const bool isFar = past.tap.kind == TapKind::Delay &&
                                   static_cast<std::size_t>(past.tap.length) > channels.rows() / kRecordsPerMemory;
                if (!isFar || gain > kDeadTimeGain) {
                    candidates.push_back({past.tap, std::move(column), gain});
                }
            };
            offer(squared(past.column), presentSquared);
            offer(std::move(past.column), present);
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);
        candidates.resize(std::min(candidates.size(), kShortlist));
    }
    return candidates;
}

/// Fits the present readings and their squares.
Regression regressionOnPresent(std::vector<Column> targets, const Matrix<float>& channels, const RowList& rows) {
    Regression regression(std::move(targets));
    for (std::size_t index = 0; index < std::min({channels.columns(), kMostFittedChannels, rows.size() / 10});
         ++index) {
        regression.add(columnOf(channels, index, rows));
        regression.add(squared(columnOf(channels, index, rows)));
    }
    return regression;
}

struct Selection {
    std::vector<HistoryTap> taps;
    float residualShare = 1;  // What they leave of the residual, roughly.

    void add(const HistoryTap& tap) {
        if (std::ranges::find(taps, tap) == taps.end()) {
            taps.push_back(tap);
        }
    }
};

/// Grows the regression until there are `limit` taps, or a gain could be chance.
Selection selectForwards(Regression& regression, const Matrix<float>& channels, const RowList& rows,
                         const TapReader& reader, std::size_t limit) {
    std::vector<Candidate> candidates = shortlist(channels, rows, reader, regression);
    for (Candidate& candidate : candidates) {
        regression.removeFitted(candidate.column);
    }
    // The best of n useless columns explains about 2 ln n / rows.
    const double chance =
        (2 * std::log(2 * channels.columns() * reader.tapsPerChannel()) + 4) / static_cast<double>(rows.size());
    Selection chosen;
    for (std::size_t round = 0; round < 2 * limit && chosen.taps.size() < limit; ++round) {
        for (Candidate& candidate : candidates) {
            candidate.gain = regression.gainOf(candidate.column);
        }
        const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::gain);
        if (!(best.gain > chance)) {
            break;
        }
        chosen.add(best.tap);
        chosen.residualShare *= std::max(1 - best.gain, 0.0F);
        regression.add(best.column);
        for (Candidate& candidate : candidates) {
            regression.removeLastFitted(candidate.column);
        }
    }
    return chosen;
}

}  // namespace

std::vector<HistoryTap> screenTaps(const Dataset& dataset, const RowList& trainingRows, const EncodingRequest& inputs,
                                   std::size_t limit) {
    const auto encoding = fitEncoding(dataset, trainingRows, inputs);
    if (!encoding || dataset.rowCount() < kRecordsPerMemory) {
        return {};
    }
    const std::size_t channelCount = encoding->inputStage.channels.size();
    const RowList rows =
        thinned(trainingRows, std::clamp(kScreenedCells / channelCount, kLeastScreenedRows, kScreenedRows));
    const Matrix<float> channels = makeExamples(dataset, *encoding, allRows(dataset.rowCount()), {}).training.features;
    std::vector<Column> targets;
    const Matrix<float> scaledTargets = makeExamples(dataset, *encoding, rows, {}).training.targets;
    for (std::size_t target = 0; target < scaledTargets.columns(); ++target) {
        targets.push_back(columnOf(scaledTargets, target, allRows(rows.size())));
    }
    Regression regression = regressionOnPresent(std::move(targets), channels, rows);
    const TapReader reader(dataset.rowCount(), dataset.inputs.restarts, rows);
    Selection first = selectForwards(regression, channels, rows, reader, limit);
    if (first.residualShare > kPoorResidualShare) {
        // A factor of a product may be uncorrelated with the target, but the residual is large where it is.
        Regression sizes = regressionOnPresent(regression.residualSizes(), channels, rows);
        Selection second = selectForwards(sizes, channels, rows, reader, std::min(limit, kMostFactors));
        if (second.residualShare < first.residualShare) {
            std::swap(first, second);
        }
        for (const HistoryTap& tap : second.taps) {
            first.add(tap);
        }
        first.taps.resize(std::min(first.taps.size(), limit));
    }
    return first.taps;
}

}  // namespace softsensor
