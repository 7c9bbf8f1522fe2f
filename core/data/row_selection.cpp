#include "data/row_selection.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "data/timeline.h"

namespace softsensor {

void noteMissing(const Table& table, std::span<const std::size_t> columns, std::string_view consequence,
                 std::vector<std::string>& notes) {
    for (const std::size_t index : columns) {
        const Column& column = table.columns[index];
        std::vector<std::uint32_t> lines;
        for (std::size_t row = 0; row < table.rowCount() && lines.size() < column.missing; ++row) {
            if (std::isnan(column.values[row])) {
                lines.push_back(table.lines[row]);
            }
        }
        if (!lines.empty()) {
            notes.push_back(fmt::format("{} {} {}, as column {} has no value: {}.", lines.size(),
                                        lines.size() == 1 ? "row is" : "rows are", consequence, inQuotes(column.name),
                                        describeLines(lines)));
        }
    }
}

RowSelection selectCompleteRows(const Table& table, std::span<const std::size_t> columns) {
    RowSelection selection;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (std::ranges::none_of(columns,
                                 [&](std::size_t column) { return std::isnan(table.columns[column].values[row]); })) {
            selection.rows.push_back(row);
        }
    }
    noteMissing(table, columns, "left out", selection.notes);

    const Timeline timeline = examineTimeline(table, selection.rows);
    selection.period = timeline.period;
    if (timeline.wasReversed) {
        selection.notes.emplace_back("The newest row comes first, so the rows are taken from the last to the first.");
    }
    std::ranges::merge(timeline.gaps, timeline.backsteps, std::back_inserter(selection.restarts));
    const auto noteRestarts = [&](const RowList& indices, std::string_view where) {
        std::vector<std::uint32_t> lines;
        for (const std::size_t index : indices) {
            lines.push_back(table.lines[selection.rows[index]]);
        }
        if (!lines.empty()) {
            selection.notes.push_back(fmt::format("History restarts {}: {}.", where, describeLines(lines)));
        }
    };
    noteRestarts(timeline.gaps, "after each gap of over five sample periods");
    noteRestarts(timeline.backsteps, "where the rows are out of time order");
    return selection;
}

Matrix<double> valuesOf(const Table& table, std::span<const std::size_t> columns, const RowList& rows) {
    Matrix<double> values(rows.size(), columns.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            values(row, column) = table.columns[columns[column]].values[rows[row]];
        }
    }
    return values;
}

Recording recordingOf(const Table& table, std::span<const std::size_t> columns, const RowSelection& selection) {
    return {valuesOf(table, columns, selection.rows), selection.restarts};
}

}  // namespace softsensor
