#include "workflow/prediction.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "data/column_roles.h"
#include "data/csv_writer.h"
#include "data/idx_images.h"
#include "data/row_selection.h"
#include "data/table_reader.h"
#include "report/class_figures.h"
#include "train/sampling.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

/// The name under which the table has a signal, if it has it at all.
Result<std::string> nameIn(const Table& table, const SignalInfo& signal) {
    const std::optional<std::size_t> asNamed = columnNamed(table, signal.name);
    const std::optional<std::size_t> asImported =
        signal.nameInFile ? columnNamed(table, *signal.nameInFile) : std::nullopt;
    if (asNamed && asImported && asNamed != asImported) {
        return failAt({table.file},
                      fmt::format("column {} was renamed to {} on import, and this file has both",
                                  inQuotes(*signal.nameInFile), inQuotes(signal.name)),
                      "Rename or remove the one that the model should not read.");
    }
    return asImported ? *signal.nameInFile : signal.name;
}

/// Fails unless those columns hold numbers, in the signals' units.
Result<std::vector<std::size_t>> findSignals(const Table& table, std::span<const std::string> names,
                                             std::span<const SignalInfo> signals) {
    const std::vector<std::size_t> columns = TRY(findNumberColumns(table, names, ColumnLookup::ByName));
    std::vector<std::string> units = textsOf(table, columns, &Column::unit);
    std::ranges::transform(signals, units, units.begin(), [](const SignalInfo& signal, const std::string& stated) {
        return signal.unit.empty() || stated == signal.unitInFile ? signal.unitInFile.value_or("") : signal.unit;
    });
    TRY(checkUnits(table, columns, units));
    return columns;
}

Result<std::vector<std::size_t>> matchColumns(const Table& table, const DatasetInfo& info,
                                              std::vector<std::string>& notes) {
    const bool namesAreMadeUp = info.image || info.sources.empty();
    std::vector<std::string> names;
    for (const SignalInfo& input : info.inputs) {
        names.push_back(TRY(nameIn(table, input)));
    }
    const bool areNamed =
        std::ranges::all_of(names, [&](const std::string& name) { return columnNamed(table, name).has_value(); });
    if (!areNamed && (namesAreMadeUp || table.readAs.hasHeader == false) && table.columns.size() == names.size()) {
        notes.push_back(namesAreMadeUp ? "The columns are taken in their order."
                                       : fmt::format("The file has no header, so its columns are taken as {}.",
                                                     fmt::join(signalNames(info.inputs), ", ")));
        std::ranges::transform(table.columns, names.begin(), &Column::name);
    }
    return findSignals(table, names, info.inputs);
}

std::vector<FileError> errorsOn(const Table& table, std::span<const std::size_t> inputs, const RowList& rows,
                                const Matrix<double>& predicted, const LoadedModel& model,
                                std::vector<std::string>& notes) {
    std::vector<FileError> errors;
    for (std::size_t target = 0; !model.info.image && target < predicted.columns(); ++target) {
        const SignalInfo& signal = model.info.targets[target];
        const auto column = nameIn(table, signal).and_then([&](const std::string& name) {
            return findSignals(table, {&name, 1}, {&signal, 1});
        });
        if (!column && columnNamed(table, nameIn(table, signal).value_or(signal.name))) {
            notes.push_back(
                fmt::format("The error for {} is not given, as {}.", inQuotes(signal.name), column.error().cause));
        }
        if (!column || std::ranges::count(inputs, column->front()) > 0) {
            continue;
        }
        std::vector<double> misses;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            misses.push_back(predicted(index, target) - table.columns[column->front()].values[rows[index]]);
        }
        std::erase_if(misses, [](double miss) { return std::isnan(miss); });
        if (const auto count = static_cast<double>(misses.size()); count > 0) {
            errors.push_back(
                {.target = signal,
                 .rows = misses.size(),
                 .rmse = std::sqrt(std::inner_product(misses.begin(), misses.end(), misses.begin(), 0.0) / count),
                 .offset = statisticsOf(misses).mean,
                 .testRmse = model.record.fold(model.fold)->scores.test[target].rmse()});
        }
    }
    return errors;
}

void noteExtrapolation(const Table& table, const RowList& rows, const Matrix<double>& readings, const InputStage& stage,
                       std::vector<std::string>& notes) {
    for (std::size_t index = 0; index < stage.columns.size(); ++index) {
        const InputColumn& column = stage.columns[index];
        std::vector<std::uint32_t> lines;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const double value = readings(row, index); value < column.lowest || value > column.highest) {
                lines.push_back(table.lines[rows[row]]);
            }
        }
        if (!lines.empty()) {
            notes.push_back(fmt::format(
                "Column {} leaves the range of training ({:g} to {:g}) in {} of {} rows, which makes their predictions "
                "less sure: {}.",
                inQuotes(column.name), column.lowest, column.highest, lines.size(), rows.size(), describeLines(lines)));
        }
    }
}

/// A row that could not be predicted says NaN, since readers skip a blank line and would lose their place.
std::string predictionsCsv(const std::vector<OutputScaling>& outputs, const Matrix<double>& predicted,
                           const RowList& rows, std::size_t rowCount) {
    std::vector<std::string> names;
    for (const OutputScaling& output : outputs) {
        names.push_back(csvText(output.name));
    }
    std::string text = fmt::format("{}\n", fmt::join(names, ","));
    const std::vector<std::string_view> unknown(outputs.size(), "NaN");
    std::vector<std::span<const double>> byRow(rowCount);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        byRow[rows[index]] = predicted.row(index);
    }
    for (const std::span<const double> values : byRow) {
        if (!values.empty()) {
            fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(values, ","));
        } else {
            fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(unknown, ","));
        }
    }
    return text;
}

Result<std::string> predictTable(const LoadedModel& model, const fs::path& data, ReadOptions options,
                                 PredictionOutcome& outcome) {
    std::vector<std::string>& notes = outcome.notes;
    const Network& network = model.network;
    const Table table = TRY(readTable(data, withMissingValues(std::move(options), model.info)));
    notes = table.notes;
    const std::vector<std::size_t> columns = TRY(matchColumns(table, model.info, notes));
    const RowSelection selection = selectCompleteRows(table, columns);
    const Recording recording = recordingOf(table, columns, selection);
    notes.insert(notes.end(), selection.notes.begin(), selection.notes.end());
    noteExtrapolation(table, selection.rows, recording.readings, inputStageOf(network), notes);
    const Matrix<double> predicted = predict(network, recording);
    outcome.errors = errorsOn(table, columns, selection.rows, predicted, model, notes);
    return predictionsCsv(outputsOf(network), predicted, selection.rows, table.rowCount());
}

Result<std::string> predictImages(const LoadedModel& model, const fs::path& folder, std::vector<std::string>& notes) {
    const Dataset images = TRY(readImageFolder(folder)).dataset;
    if (images.inputNames.size() != model.info.inputs.size() ||
        model.info.image.value_or(*images.image) != *images.image) {
        return failAt({folder}, "these images have another size than the model reads",
                      "Use images like those of its training.");
    }
    notes.emplace_back("There is a row for each test image, that is, for each in the t10k file.");
    const Recording test{images.inputs.readings.selectRows(images.split.testRows())};
    const std::size_t count = test.readings.rows();
    return predictionsCsv(outputsOf(model.network), predict(model.network, test), allRows(count), count);
}

}  // namespace

ReadOptions withMissingValues(ReadOptions options, const DatasetInfo& info) {
    options.missingValues.insert(options.missingValues.end(), info.missingValues.begin(), info.missingValues.end());
    return options;
}

std::optional<Error> whyNotPredict(const Table& table, const DatasetInfo& info) {
    std::vector<std::string> notes;
    const auto columns = matchColumns(table, info, notes);
    return columns ? std::nullopt : std::optional(columns.error());
}

Result<PredictionCharts> chartPredictions(const Project& project, const ModelChoice& choice, std::size_t target) {
    const LoadedModel model = TRY(loadModel(project, choice));
    return chartPredictions(model, TRY(project.loadDataset(model.record.dataset)), target);
}

PredictionCharts chartPredictions(const LoadedModel& model, const Dataset& dataset, std::size_t target) {
    if (dataset.image) {
        return confusionCharts(dataset, predictRows(model.network, dataset.inputs, dataset.split.testRows()));
    }
    return predictionCharts(model.info, dataset, predict(model.network, dataset.inputs), target);
}

Result<PredictionOutcome> predictFile(const Project& project, const ModelChoice& choice, const fs::path& data,
                                      ReadOptions options, const fs::path& out, Overwrite overwrite) {
    for (const fs::path& precious : {data, project.path()}) {
        if (std::error_code missing; fs::equivalent(out, precious, missing)) {
            return failAt({out}, "the predictions would replace a file that they are made from",
                          "Choose another name for them.");
        }
    }
    const LoadedModel model = TRY(loadModel(project, choice));
    PredictionOutcome outcome;
    std::error_code ignored;
    const std::string csv =
        TRY(fs::is_directory(data, ignored) ? predictImages(model, data, outcome.notes)
                                            : predictTable(model, data, std::move(options), outcome));
    const auto isPrediction = [&](std::string_view earlier) {
        const std::string header = firstLines(earlier, 1);
        return header == firstLines(csv, 1) ||
               parseTable(out, earlier).map([](const Table& old) { return old.columns.size() == 1; }).value_or(false);
    };
    TRY(guardFile(out, overwrite, isPrediction));
    TRY(writeFile(out, csv));
    return outcome;
}

}  // namespace softsensor
