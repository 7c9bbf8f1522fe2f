#include "data/column_roles.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"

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

}  // namespace

std::vector<std::string> textsOf(const Table& table, std::span<const std::size_t> columns, std::string Column::*field) {
    std::vector<std::string> texts;
    for (const std::size_t column : columns) {
        texts.push_back(table.columns[column].*field);
    }
    return texts;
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
    return ColumnRoles{textsOf(table, chosen.inputs, &Column::name), textsOf(table, chosen.targets, &Column::name)};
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

}  // namespace softsensor
