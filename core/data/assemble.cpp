#include "data/assemble.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "data/text.h"
#include "data/timeline.h"

namespace softsensor {
namespace {

using Indices = std::vector<std::size_t>;

struct ChosenColumns {
    Indices inputs;
    Indices targets;
};

/// A data frame's index: an unnamed first column that counts the rows.
bool isRowCounter(const Table& table, std::size_t column) {
    const std::vector<double>& values = table.columns[column].values;
    return column == 0 && table.readAs.hasHeader == true && table.columns[column].name == "Column 1" &&
           std::ranges::adjacent_find(values, [](double before, double after) { return after != before + 1; }) ==
               values.end();
}

/// Text such as 5.9%, or numbers among a logger's words for a fault.
bool resemblesReadings(const Column& column) {
    return column.kind == ColumnKind::Text && std::ranges::any_of(column.firstCells, [](std::string_view cell) {
               const std::string_view start = cell.substr(0, cell.find_first_not_of("-+0123456789.,"));
               return start.find_first_of(".,") != std::string_view::npos && isNumberInEitherStyle(start) &&
                      cell.size() < start.size() + 8;
           });
}

Result<ChosenColumns> chooseColumns(const Table& table, const ColumnRoles& roles) {
    std::vector<std::string> names = roles.inputs;
    names.insert(names.end(), roles.targets.begin(), roles.targets.end());
    const Indices named = TRY(findNumberColumns(table, names, ColumnLookup::ByNameOrNumber));
    const auto firstTarget = named.begin() + std::ssize(roles.inputs);
    ChosenColumns chosen{{named.begin(), firstTarget}, {firstTarget, named.end()}};
    Indices others;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (std::ranges::count(named, column) == 0 && table.columns[column].kind == ColumnKind::Number &&
            !isRowCounter(table, column)) {
            others.push_back(column);
        }
    }
    if (chosen.targets.empty() && resemblesReadings(table.columns.back())) {
        return failAt({table.file},
                      fmt::format("the last column, {}, would be the target, but not all of it is plain numbers",
                                  inQuotes(table.columns.back().name)),
                      "Remove units from its cells, declare its words as missing values (--missing), or choose another "
                      "target (--target).");
    }
    if (chosen.targets.empty() && !others.empty()) {
        chosen.targets = {others.back()};
        others.pop_back();
    }
    if (chosen.inputs.empty()) {
        chosen.inputs = others;
    }
    if (chosen.inputs.empty() || chosen.targets.empty()) {
        return failAt({table.file}, "a soft sensor needs at least one input and one target",
                      "Check that at least two columns hold numbers, and the delimiter (--delimiter).");
    }
    return chosen;
}

std::vector<std::string> pick(const Table& table, const Indices& columns, std::string Column::*field) {
    std::vector<std::string> texts;
    for (const std::size_t column : columns) {
        texts.push_back(table.columns[column].*field);
    }
    return texts;
}

void gather(const Table& table, std::span<const std::size_t> columns, std::size_t row, std::vector<double>& values) {
    values.clear();
    for (const std::size_t column : columns) {
        values.push_back(table.columns[column].values[row]);
    }
}

bool isComplete(std::span<const double> values) {
    return std::ranges::none_of(values, [](double value) { return std::isnan(value); });
}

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

/// `sourceRows` gives each row's place among all the rows of the files, which is how a split file counts.
Result<Split> splitRows(const Matrix<double>& targets, const RowList& sourceRows, std::size_t sourceRowCount,
                        const SplitChoice& choice) {
    RowList labelled;
    for (std::size_t row = 0; row < targets.rows(); ++row) {
        if (isComplete(targets.row(row))) {
            labelled.push_back(row);
        }
    }
    const bool fromFile = choice.kind == SplitKind::File;
    if (std::error_code ignored; fromFile && !std::filesystem::exists(choice.file, ignored)) {
        return failAt({choice.file}, "this is neither a kind of split nor a file",
                      "Use blocks, forward, shuffled, or the path of a split file.");
    }
    const Split given =
        TRY(fromFile ? readSplitFile(choice.file, sourceRowCount) : makeSplit(choice.kind, labelled.size()));
    Split split{std::vector<RowRole>(targets.rows(), kUnusedRow)};
    for (std::size_t index = 0; index < labelled.size(); ++index) {
        split.roles[labelled[index]] = given.roles[fromFile ? sourceRows[labelled[index]] : index];
    }
    TRY(validate(split));
    return split;
}

}  // namespace

SplitChoice parseSplitChoice(const std::string& text) {
    const SplitKind kind = parseName<SplitKind>(text).value_or(SplitKind::File);
    return {.kind = kind, .file = kind == SplitKind::File ? text : ""};
}

Result<Indices> findNumberColumns(const Table& table, std::span<const std::string> names, ColumnLookup lookup) {
    Indices columns;
    for (const std::string& name : names) {
        columns.push_back(TRY(findColumn(table, name, lookup)));
        const Column& column = table.columns[columns.back()];
        if (std::ranges::count(columns, columns.back()) > 1) {
            return failAt({table.file}, fmt::format("column {} is chosen twice", inQuotes(column.name)),
                          "Give each input and each target a column of its own.");
        }
        if (column.values.empty()) {
            return failAt({table.file}, fmt::format("column {} does not hold numbers", inQuotes(column.name)),
                          "Choose another column, or check the decimal mark (--decimal).");
        }
    }
    return columns;
}

Result<ColumnRoles> resolveRoles(const Table& table, const ColumnRoles& roles) {
    const ChosenColumns chosen = TRY(chooseColumns(table, roles));
    return ColumnRoles{pick(table, chosen.inputs, &Column::name), pick(table, chosen.targets, &Column::name)};
}

Result<void> checkUnits(const Table& table, std::span<const std::size_t> columns, std::span<const std::string> units) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (const Column& column = table.columns[columns[index]];
            !column.unit.empty() && !units[index].empty() && column.unit != units[index]) {
            return failAt({table.file},
                          fmt::format("column {} is in {} here, but was in {} before", inQuotes(column.name),
                                      inQuotes(column.unit), inQuotes(units[index])),
                          "Convert its values, or spell the unit the same way.");
        }
    }
    return {};
}

RowSelection selectCompleteRows(const Table& table, std::span<const std::size_t> columns) {
    RowSelection selection;
    std::vector<double> values;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        gather(table, columns, row, values);
        if (isComplete(values)) {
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
    const auto noteRestarts = [&](const Indices& indices, std::string_view where) {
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

Recording recordingOf(const Table& table, std::span<const std::size_t> columns, const RowSelection& selection) {
    Recording recording{.readings = Matrix<double>(selection.rows.size(), columns.size()),
                        .restarts = selection.restarts};
    for (std::size_t row = 0; row < selection.rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            recording.readings(row, column) = table.columns[columns[column]].values[selection.rows[row]];
        }
    }
    return recording;
}

Result<AssembledDataset> assembleDataset(std::span<const Table> tables, const ColumnRoles& roles,
                                         const SplitChoice& split) {
    const Table& first = tables.front();
    const ChosenColumns chosen = TRY(chooseColumns(first, roles));
    AssembledDataset result{.dataset = {.inputNames = pick(first, chosen.inputs, &Column::name),
                                        .targetNames = pick(first, chosen.targets, &Column::name),
                                        .inputs = {.readings = Matrix<double>(0, chosen.inputs.size())},
                                        .targets = Matrix<double>(0, chosen.targets.size())},
                            .inputUnits = pick(first, chosen.inputs, &Column::unit),
                            .targetUnits = pick(first, chosen.targets, &Column::unit)};
    Dataset& dataset = result.dataset;
    RowList sourceRows;
    std::size_t sourceRowCount = 0;
    std::vector<double> values;
    for (const Table& table : tables) {
        const Indices inputs = TRY(findNumberColumns(table, dataset.inputNames, ColumnLookup::ByName));
        const Indices targets = TRY(findNumberColumns(table, dataset.targetNames, ColumnLookup::ByName));
        TRY(checkUnits(table, inputs, result.inputUnits));
        TRY(checkUnits(table, targets, result.targetUnits));
        RowSelection selection = selectCompleteRows(table, inputs);
        dataset.inputs.append(recordingOf(table, inputs, selection));
        for (const std::size_t row : selection.rows) {
            gather(table, targets, row, values);
            dataset.targets.appendRow(values);
            sourceRows.push_back(sourceRowCount + row);
        }
        sourceRowCount += table.rowCount();
        result.samplePeriod = result.samplePeriod ? result.samplePeriod : selection.period;

        noteMissing(table, targets, "used only for history", selection.notes);
        selection.notes.insert(selection.notes.begin(), table.notes.begin(), table.notes.end());
        const std::string prefix =
            tables.size() > 1 ? std::filesystem::path(table.file).filename().string() + ": " : "";
        for (const std::string& note : selection.notes) {
            result.notes.push_back(prefix + note);
        }
    }
    dataset.split = TRY(splitRows(dataset.targets, sourceRows, sourceRowCount, split).map_error([&](Error error) {
        error.where = error.where.value_or(FileLine{split.kind == SplitKind::File ? split.file.string() : first.file});
        return error;
    }));
    return result;
}

}  // namespace softsensor
