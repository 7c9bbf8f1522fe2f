#pragma once

#include "data/table.h"
#include "report/model_figures.h"
#include "workflow/export_folder.h"
#include "workflow/model_choice.h"

namespace softsensor {

/// Predicts the model's own data set.
Result<PredictionCharts> chartPredictions(const Project& project, const ModelChoice& choice, std::size_t target);
PredictionCharts chartPredictions(const LoadedModel& model, const Dataset& dataset, std::size_t target);

/// Adds the codes for no value that the data set was imported with.
ReadOptions withMissingValues(ReadOptions options, const DatasetInfo& info);

/// Nothing if the table has the data set's inputs, in their units.
std::optional<Error> whyNotPredict(const Table& table, const DatasetInfo& info);

struct PredictionOutcome {
    std::vector<FileError> errors;   // For each target that the file has too.
    std::vector<std::string> notes;  // Rows without a prediction, and inputs outside the range of training.
};

/// Predicts another file, whose columns are matched by name, and writes a CSV with a row for each of its rows.
/// For a folder of images, those are its test images.
Result<PredictionOutcome> predictFile(const Project& project, const ModelChoice& choice,
                                      const std::filesystem::path& data, ReadOptions options,
                                      const std::filesystem::path& out, Overwrite overwrite);

}  // namespace softsensor
