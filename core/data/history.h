#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/matrix.h"
#include "base/named_enum.h"

namespace softsensor {

enum class TapKind { Average, Delay };

constexpr auto namesOf(TapKind) {
    return std::array{"average", "delay"};
}

/// One more feature, remembered from one input channel. After a restart, a tap acts as if the first sample had
/// always been there. Its output has the format of its input.
///
/// Average, with k = length: state T = (x << k) + (1 << (k - 1)) at a restart, else T += x - (T >> k).
///   The output is T >> k, after that update. It follows the input at a rate of 1 / 2^k per sample.
/// Delay: the input `length` samples ago.
struct HistoryTap {
    static constexpr int kMaxAverageShift = 12;
    static constexpr int kMaxDelay = 255;

    int channel = 0;
    TapKind kind = TapKind::Average;
    int length = 1;  // From 1.

    bool operator==(const HistoryTap&) const = default;
};

/// Whether every tap reads one of the channels, with a length in range.
bool areSoundTaps(std::span<const HistoryTap> taps, std::size_t channelCount);

/// Each row's channels, followed by its taps. `restarts` is as in Recording.
Matrix<std::int32_t> withHistory(const Matrix<std::int32_t>& channels, std::span<const HistoryTap> taps,
                                 std::span<const std::size_t> restarts);
/// The same filters without rounding, for FP32 models.
Matrix<double> withHistory(const Matrix<double>& channels, std::span<const HistoryTap> taps,
                           std::span<const std::size_t> restarts);

/// For a user: "none", or "averages over 2, 8 samples; delays of 12 samples".
std::string describeHistory(std::span<const HistoryTap> taps);

}  // namespace softsensor
