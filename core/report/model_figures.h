#pragma once

#include <span>

#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

enum class Metric { TestMse, TestMape, ValidationMse };

constexpr auto namesOf(Metric) {
    return std::array{"Test MSE", "Test MAPE", "Validation MSE"};
}

/// "4x10", or "30-20" where the hidden layers differ, or "C4-C12" for two convolutions.
std::string shapeName(const ModelSpec& spec);
/// Whether it is a multilayer perceptron that was trained here, as the charts of a grid compare.
bool isOfGrid(const ModelSpec& spec);
/// "FP32", "8-bit".
std::string precisionName(int bits);
/// The same, or "k=2" with two signed digits in a weight.
std::string precisionName(const ModelSpec& spec);
/// "#2 4x10 8-bit", or "#3 4x10 k=2".
std::string modelName(const ModelRecord& model);

/// What sets a model's training apart from the defaults: "tuned", "paper, seed 3".
std::string describeSettings(const ModelSpec& spec);

/// A row per model of a data set, the best first, and then the linear and the mean baseline.
TextTable modelTable(const ProjectContents& contents, DatasetId dataset, std::size_t target);

/// A row per fold, failed ones with their cause.
TextTable foldTable(const ModelRecord& model, const DatasetInfo& info, std::size_t target);

/// The bit widths that a data set has results for, the widest first.
std::vector<int> trainedBitWidths(const ProjectContents& contents, DatasetId dataset);

/// Layers by neurons. Where models share a cell, it shows the best on validation error.
Heatmap errorHeatmap(const ProjectContents& contents, DatasetId dataset, int bits, Metric metric, std::size_t target);

/// Training and validation MSE by epoch.
XyChart lossChart(std::span<const LossPoint> curve, const std::string& title, const DatasetInfo& info);

/// The model's test errors, beside the baselines.
std::vector<KeyFigure> accuracyFigures(const ModelRecord& model, const DatasetInfo& info, std::size_t target);

/// Sentences on one fold: its widths, and the history that was picked with what it gained.
std::vector<std::string> describeFold(const FoldSummary& fold);

/// Saturation and distance from float, by stage. No rows for FP32.
TextTable diagnosticsTable(const FoldSummary& fold);

/// How a target's predictions for another file compare with that file's own values.
struct FileError {
    SignalInfo target;
    std::size_t rows = 0;
    double rmse = 0;
    double offset = 0;    // The mean of predicted minus measured.
    double testRmse = 0;  // Of the same fold, on its data set.
};

std::string describeFileError(const FileError& error);

struct PredictionCharts {
    Figure overview;  // Measurement and prediction by row, or a classifier's confusion matrix.
    Figure detail;    // Prediction against measurement on the test rows, or a classifier's errors by class.
};

PredictionCharts predictionCharts(const DatasetInfo& info, const Dataset& dataset, const Matrix<double>& predicted,
                                  std::size_t target);

}  // namespace softsensor
