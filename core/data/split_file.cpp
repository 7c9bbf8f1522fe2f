#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "data/dialect.h"
#include "data/split.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostFolds = 100;

std::optional<std::size_t> parseIndex(std::string_view cell, std::size_t count) {
    const std::optional<double> value = parseNumber(cell, DecimalMark::Point);
    if (!value || *value < 0 || *value >= static_cast<double>(count)) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(*value);
    return static_cast<double>(index) == *value ? std::optional(index) : std::nullopt;
}

std::optional<RowRole> parseRole(std::string_view cell) {
    if (const auto fold = parseIndex(cell, kMostFolds)) {
        return static_cast<RowRole>(*fold);
    }
    const std::string word = matchingKey(cell);
    if (word == "test" || word == "train") {
        return word == "test" ? kTestRow : kTrainingRow;
    }
    return std::nullopt;
}

Result<void> assignRole(const FileLine& where, std::string_view rowCell, std::string_view roleCell, Split& split) {
    const std::optional<std::size_t> row = parseIndex(rowCell, split.roles.size());
    if (!row) {
        return failAt(
            where, fmt::format("{} is not one of the data's rows, 0 to {}", inQuotes(rowCell), split.roles.size() - 1),
            "Use the split that was made for this data.");
    }
    const std::optional<RowRole> role = parseRole(roleCell);
    if (!role) {
        return failAt(where, inQuotes(roleCell) + " is not a role",
                      fmt::format("Write test, train, or a fold from 0 to {}.", kMostFolds - 1));
    }
    if (std::exchange(split.roles[*row], *role) != kUnusedRow) {
        return failAt(where, fmt::format("row {} is listed twice", *row), "Give each row one role.");
    }
    return {};
}

}  // namespace

Result<Split> readSplitFile(const std::filesystem::path& path, std::size_t rowCount) {
    const std::string text = TRY(readTextFile(path, "utf-8"));
    Split split{std::vector<RowRole>(rowCount, kUnusedRow)};
    Result<void> outcome;
    std::optional<std::pair<std::size_t, std::size_t>> columns;
    forEachRecord(text, guessDelimiter(text, 0), 0, [&](const RecordView& record) {
        const auto cell = [&](std::size_t column) { return column < record.cells.size() ? record.cells[column] : ""; };
        const auto columnOf = [&](std::string_view name) -> std::size_t {
            return std::ranges::find(record.cells, name, matchingKey) - record.cells.begin();
        };
        if (columns) {
            outcome = assignRole({path, record.line}, cell(columns->first), cell(columns->second), split);
        } else if (std::max(columnOf("row"), columnOf("role")) < record.cells.size()) {
            columns = {columnOf("row"), columnOf("role")};
        }
        return outcome.has_value();
    });
    if (!columns) {
        return failAt({path}, "the split file has no columns called row and role", "Start it with the line row,role.");
    }
    return outcome.map([&] { return std::move(split); });
}

}  // namespace softsensor
