#include "report/data_figures.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "report/wording.h"

namespace softsensor {
namespace {

constexpr std::size_t kPreviewRows = 100;

struct SignalView {
    const SignalInfo& info;
    const Matrix<double>& values;
    std::size_t column;
    bool isTarget;
};

std::vector<SignalView> signalsOf(const DatasetInfo& info, const Dataset& dataset) {
    std::vector<SignalView> signals;
    for (std::size_t column = 0; column < info.inputs.size(); ++column) {
        signals.push_back({info.inputs[column], dataset.inputs.readings, column, false});
    }
    for (std::size_t column = 0; column < info.targets.size(); ++column) {
        signals.push_back({info.targets[column], dataset.targets, column, true});
    }
    return signals;
}

std::string describeRole(RowRole role) {
    if (role >= 0) {
        return fmt::format("validates fold {}", role);
    }
    return role == kTestRow ? "test" : role == kTrainingRow ? "training" : "unused";
}

/// A reading as it was in the file, not rounded for show.
TableCell readingCell(double value) {
    return std::isnan(value) ? numberCell(std::nullopt) : TableCell{fmt::format("{}", value), value};
}

}  // namespace

std::string datasetTitle(const DatasetInfo& info) {
    const bool needsLabel = info.synthetic && matchingKey(info.name).find("synthetic") == std::string::npos;
    return needsLabel ? info.name + " (synthetic)" : info.name;
}

std::string describeSplit(const DatasetInfo& info) {
    constexpr std::array kWays{"in blocks over the whole record", "forward in time", "at random", "by a split file"};
    return fmt::format("{} into {} and a test set", kWays.at(static_cast<std::size_t>(info.splitKind)),
                       counted(info.foldCount(), "fold"));
}

std::string datasetSummary(const DatasetInfo& info) {
    if (info.image) {
        return fmt::format(
            "{} of {} by {} pixels in {} classes. Every eleventh training image validates, and the t10k files are the "
            "test.",
            counted(static_cast<std::int64_t>(info.rowCount), "image"), info.image->width, info.image->height,
            info.targets.size());
    }
    return fmt::format("{}{} of {} and {}{}, split {}.", info.synthetic ? "Synthetic data: " : "",
                       counted(static_cast<std::int64_t>(info.rowCount), "row"),
                       counted(std::ssize(info.inputs), "input"), counted(std::ssize(info.targets), "target"),
                       info.samplePeriod ? fmt::format(", with a time step of {:g}", *info.samplePeriod) : "",
                       describeSplit(info));
}

Series seriesByRow(std::string name, const Matrix<double>& values, std::size_t column) {
    Series series{
        .name = std::move(name), .x = std::vector<double>(values.rows()), .y = std::vector<double>(values.rows())};
    for (std::size_t row = 0; row < values.rows(); ++row) {
        series.x[row] = static_cast<double>(row + 1);
        series.y[row] = values(row, column);
    }
    return series;
}

Bands bandsOf(std::string name, const Split& split, RowRole role) {
    Bands bands{.name = std::move(name)};
    for (std::size_t row = 0; row < split.roles.size(); ++row) {
        if (split.roles[row] != role) {
            continue;
        }
        const double left = static_cast<double>(row) + 0.5;
        if (bands.ranges.empty() || bands.ranges.back().second != left) {
            bands.ranges.emplace_back(left, left);
        }
        bands.ranges.back().second = left + 1;
    }
    // Rows that were dealt at random would only grey the whole chart.
    constexpr std::size_t kMostRanges = 100;
    return bands.ranges.size() <= kMostRanges ? bands : Bands{};
}

XyChart signalChart(const DatasetInfo& info, const Dataset& dataset, std::size_t signal, int fold) {
    const SignalView view = signalsOf(info, dataset).at(signal);
    return {
        .title = fmt::format("{}: {}", view.isTarget ? "Target" : "Input", view.info.name),
        .xLabel = "Row",
        .yLabel = view.info.unit,
        .series = {seriesByRow("", view.values, view.column)},
        .bands = {bandsOf("Test rows", dataset.split, kTestRow),
                  bandsOf(fmt::format("Validation rows of fold {}", fold), dataset.split, static_cast<RowRole>(fold))}};
}

TextTable signalTable(const DatasetInfo& info, const Dataset& dataset) {
    TextTable table{.headers = {{"Column"},
                                {"Role", "The model reads the inputs and predicts the targets."},
                                {"Unit"},
                                {"Minimum"},
                                {"Mean"},
                                {"Maximum"}}};
    for (const SignalView& view : signalsOf(info, dataset)) {
        const ColumnStatistics statistics = statisticsOf(seriesByRow("", view.values, view.column).y);
        table.rows.push_back({.cells = {{view.info.name},
                                        {view.isTarget ? "target" : "input"},
                                        {view.info.unit},
                                        numberCell(statistics.lowest),
                                        numberCell(statistics.mean),
                                        numberCell(statistics.highest)}});
    }
    return table;
}

TextTable rowsPreview(const DatasetInfo& info, const Dataset& dataset) {
    const std::vector<SignalView> signals = signalsOf(info, dataset);
    TextTable table{
        .headers = {
            {"Row"},
            {"Role", "A row that validates one fold trains all the others. Test rows never influence a model."}}};
    for (const SignalView& view : signals) {
        table.headers.push_back({labelOf(view.info), view.isTarget ? "A target." : "An input."});
    }
    for (std::size_t row = 0; row < std::min(kPreviewRows, dataset.rowCount()); ++row) {
        TableRow line{
            .cells = {countCell(static_cast<std::int64_t>(row + 1)), {describeRole(dataset.split.roles[row])}}};
        for (const SignalView& view : signals) {
            line.cells.push_back(readingCell(view.values(row, view.column)));
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

TextTable tablePreview(const Table& table) {
    TextTable preview{.headers = {{"Line"}}};
    for (const Column& column : table.columns) {
        preview.headers.push_back(
            {labelOf({column.name, column.unit}), fmt::format("Read as: {}.", nameOf(column.kind))});
    }
    for (std::size_t row = 0; row < table.columns.front().firstCells.size(); ++row) {
        TableRow line{.cells = {countCell(table.lines[row])}};
        for (const Column& column : table.columns) {
            line.cells.push_back(column.kind == ColumnKind::Number ? readingCell(column.values[row])
                                                                   : TableCell{printable(column.firstCells[row])});
        }
        preview.rows.push_back(std::move(line));
    }
    return preview;
}

TextTable columnTable(const Table& table) {
    TextTable columns{.headers = {{"#"}, {"Column"}, {"Kind"}, {"Minimum"}, {"Mean"}, {"Maximum"}, {"Missing"}}};
    for (const Column& column : table.columns) {
        TableRow row{.cells = {countCell(std::ssize(columns.rows) + 1),
                               {labelOf({column.name, column.unit})},
                               {nameOf(column.kind)}}};
        const ColumnStatistics statistics = statisticsOf(column.values);
        for (const double value : {statistics.lowest, statistics.mean, statistics.highest}) {
            row.cells.push_back(numberCell(column.kind == ColumnKind::Number ? std::optional(value) : std::nullopt, 6));
        }
        row.cells.push_back(countCell(static_cast<std::int64_t>(column.missing)));
        columns.rows.push_back(std::move(row));
    }
    return columns;
}

}  // namespace softsensor
