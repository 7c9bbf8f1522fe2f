#include "data/assemble.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace softsensor {
namespace {

using Indices = std::vector<std::size_t>;

bool isComplete(std::span<const double> values) {
    return std::ranges::none_of(values, [](double value) { return std::isnan(value); });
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

Result<AssembledDataset> assembleDataset(std::span<const Table> tables, const ColumnRoles& roles,
                                         const SplitChoice& split) {
    const Table& first = tables.front();
    const ColumnRoles chosen = TRY(resolveRoles(first, roles));
    const auto unitsOf = [&](const std::vector<std::string>& names) {
        return textsOf(first, findNumberColumns(first, names, ColumnLookup::ByName).value(), &Column::unit);
    };
    AssembledDataset result{.dataset = {.inputNames = chosen.inputs,
                                        .targetNames = chosen.targets,
                                        .inputs = {.readings = Matrix<double>(0, chosen.inputs.size())},
                                        .targets = Matrix<double>(0, chosen.targets.size())},
                            .inputUnits = unitsOf(chosen.inputs),
                            .targetUnits = unitsOf(chosen.targets)};
    Dataset& dataset = result.dataset;
    RowList sourceRows;
    std::size_t sourceRowCount = 0;
    for (const Table& table : tables) {
        const Indices inputs = TRY(findNumberColumns(table, dataset.inputNames, ColumnLookup::ByName));
        const Indices targets = TRY(findNumberColumns(table, dataset.targetNames, ColumnLookup::ByName));
        TRY(checkUnits(table, inputs, result.inputUnits));
        TRY(checkUnits(table, targets, result.targetUnits));
        RowSelection selection = selectCompleteRows(table, inputs);
        dataset.inputs.append(recordingOf(table, inputs, selection));
        const Matrix<double> values = valuesOf(table, targets, selection.rows);
        for (std::size_t index = 0; index < values.rows(); ++index) {
            dataset.targets.appendRow(values.row(index));
            sourceRows.push_back(sourceRowCount + selection.rows[index]);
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
