#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/metrics.h"
#include "fixed/digit_approximation.h"
#include "model/network.h"

namespace softsensor {

/// After one epoch: the MSE of the first target in its units, or a classifier's cross-entropy.
struct LossPoint {
    int epoch = 0;  // From 1.
    float training = 0;
    float validation = 0;
    bool isQuantised = false;  // The epoch trained with rounding.
};

/// What `--history auto` picked, and what that gained.
struct HistoryChoice {
    std::vector<HistoryTap> taps;
    /// Of the small probe networks that made the choice: for the first target, in its units.
    double validationMseWithout = 0;
    double validationMseWith = 0;
};

/// The widths that a network ended up with.
struct NetworkWidths {
    int inputBits = 0;
    bool mixesInputs = false;
    std::vector<int> weightBits;      // One per weight matrix.
    std::vector<int> activationBits;  // One per hidden layer.
    int outputBits = 0;
};

/// How one stage of a quantised network behaves on the training and validation rows.
struct StageDiagnostics {
    std::string stage;          // "Inputs", "Hidden 1", "Output".
    double saturatedShare = 0;  // Of its values, from 0 to 1. A ReLU's zeros do not count.
    /// RMS distance from the same network with unrounded inputs and activations, over the RMS of that network's values.
    double relativeErrorToFloat = 0;
};

/// The small part of a trained fold: all that tables and heatmaps need.
struct FoldSummary {
    int fold = 0;
    std::optional<std::string> failure;  // Why there is no network, such as divergence. The rest is then empty.
    Scores scores;
    int trainings = 0;        // Restarts included.
    std::int64_t epochs = 0;  // Over all trainings.
    double seconds = 0;
    std::optional<HistoryChoice> history;  // Nothing unless it was searched for.
    std::optional<NetworkWidths> widths;   // Nothing for FP32.
    std::vector<StageDiagnostics> diagnostics;
    std::optional<DigitStatistics> digits;  // For signed-digit weights.
};

struct FoldResult {
    FoldSummary summary;
    std::vector<LossPoint> lossCurve;  // Of the restart that was kept.
    std::optional<Network> network;
};

std::string encodeFoldSummary(const FoldSummary& summary);
Result<FoldSummary> decodeFoldSummary(std::string_view bytes);
std::string encodeLossCurve(const std::vector<LossPoint>& curve);
Result<std::vector<LossPoint>> decodeLossCurve(std::string_view bytes);

}  // namespace softsensor
