#include "data/history.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

namespace softsensor {
namespace {

class IntegerAverage {
public:
    IntegerAverage(std::int32_t first, int shift) : shift_(shift), state_((first << shift) + (1 << (shift - 1))) {}
    std::int32_t update(std::int32_t sample) {
        state_ += sample - (state_ >> shift_);
        return state_ >> shift_;
    }

private:
    int shift_;
    std::int32_t state_;
};

class RealAverage {
public:
    RealAverage(double first, int shift) : rate_(std::ldexp(1.0, -shift)), state_(first) {}
    double update(double sample) { return state_ += rate_ * (sample - state_); }

private:
    double rate_;
    double state_;
};

template <typename Average, typename T>
Matrix<T> appendTaps(const Matrix<T>& channels, std::span<const HistoryTap> taps,
                     std::span<const std::size_t> restarts) {
    Matrix<T> features(channels.rows(), channels.columns() + taps.size());
    std::vector<Average> averages;
    std::size_t start = 0;
    for (std::size_t row = 0; row < channels.rows(); ++row) {
        if (row == 0 || std::ranges::binary_search(restarts, row)) {
            start = row;
            averages.clear();
            for (const HistoryTap& tap : taps) {
                averages.emplace_back(channels(row, tap.channel), tap.kind == TapKind::Average ? tap.length : 1);
            }
        }
        std::ranges::copy(channels.row(row), features.row(row).begin());
        for (std::size_t index = 0; index < taps.size(); ++index) {
            const HistoryTap& tap = taps[index];
            features(row, channels.columns() + index) =
                tap.kind == TapKind::Average
                    ? averages[index].update(channels(row, tap.channel))
                    : channels(row - std::min<std::size_t>(tap.length, row - start), tap.channel);
        }
    }
    return features;
}

}  // namespace

bool areSoundTaps(std::span<const HistoryTap> taps, std::size_t channelCount) {
    return std::ranges::all_of(taps, [&](const HistoryTap& tap) {
        const int longest = tap.kind == TapKind::Average ? HistoryTap::kMaxAverageShift : HistoryTap::kMaxDelay;
        return static_cast<std::size_t>(tap.channel) < channelCount && tap.length >= 1 && tap.length <= longest;
    });
}

Matrix<std::int32_t> withHistory(const Matrix<std::int32_t>& channels, std::span<const HistoryTap> taps,
                                 std::span<const std::size_t> restarts) {
    return appendTaps<IntegerAverage>(channels, taps, restarts);
}

Matrix<double> withHistory(const Matrix<double>& channels, std::span<const HistoryTap> taps,
                           std::span<const std::size_t> restarts) {
    return appendTaps<RealAverage>(channels, taps, restarts);
}

std::string describeHistory(std::span<const HistoryTap> taps) {
    std::set<int> averages;
    std::set<int> delays;
    for (const HistoryTap& tap : taps) {
        if (tap.kind == TapKind::Average) {
            averages.insert(1 << tap.length);
        } else {
            delays.insert(tap.length);
        }
    }
    std::vector<std::string> parts;
    if (!averages.empty()) {
        parts.push_back(fmt::format("averages over {} samples", fmt::join(averages, ", ")));
    }
    if (!delays.empty()) {
        parts.push_back(fmt::format("delays of {} samples", fmt::join(delays, ", ")));
    }
    return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace softsensor
