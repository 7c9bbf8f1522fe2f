#include "firmware/board_log.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "base/text.h"
#include "data/assemble.h"
#include "firmware/board_vectors.h"

namespace softsensor {
namespace {

/// The same for "Power (mW)" and "power_mw".
std::string bareName(std::string_view name) {
    std::string key = matchingKey(name);
    std::erase_if(key, [](char letter) { return std::string_view(" _()[]/").find(letter) != std::string_view::npos; });
    return key;
}

/// Null if there is none.
Result<const Column*> numbersNamed(const Table& table, const std::string& name, bool mayHaveUnit = false) {
    std::vector<std::string> found;
    for (const Column& column : table.columns) {
        if (mayHaveUnit ? bareName(column.name).starts_with(name) : bareName(column.name) == bareName(name)) {
            found.push_back(column.name);
        }
    }
    if (found.size() > 1) {
        return failAt({table.file},
                      fmt::format("both {} and {} could be the {}", inQuotes(found[0]), inQuotes(found[1]), name),
                      "Rename one of them.");
    }
    return found.empty() ? nullptr : &table.columns[TRY(findNumberColumns(table, found, ColumnLookup::ByName)).front()];
}

Result<std::vector<double>> readPower(const Table& table, const Column& column) {
    static const std::map<std::string, double> kMilliwatts{{"w", 1e3}, {"mw", 1}, {"uw", 1e-3}, {bareName("µW"), 1e-3}};
    const std::string inName = bareName(column.name).substr(std::string_view("power").size());
    const auto factor = kMilliwatts.find(inName.empty() ? bareName(column.unit) : inName);
    if (factor == kMilliwatts.end()) {
        return failAt({table.file}, fmt::format("column {} does not say its unit", inQuotes(column.name)),
                      "Name it 'power (mW)', or the same with W or uW.");
    }
    std::vector<double> readings;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (column.values[row] < 0) {
            return failAt({table.file, table.lines[row]}, "the power is negative", "Correct it, or empty its cell.");
        }
        if (!std::isnan(column.values[row])) {
            readings.push_back(column.values[row] * factor->second);
        }
    }
    return readings;
}

bool isWhole(double value, double lowest, double highest) {
    return value >= lowest && value <= highest && value == std::floor(value);
}

/// `columns` are the vector's and then each output's. A row without any output is a reading of power alone.
Result<std::vector<LoggedAnswer>> readAnswers(const Table& table, std::span<const Column* const> columns,
                                              std::size_t vectors) {
    std::vector<LoggedAnswer> answers;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const FileLine where{table.file, table.lines[row]};
        if (std::ranges::all_of(columns, [&](const Column* column) { return std::isnan(column->values[row]); })) {
            continue;
        }
        const double vector = columns.front()->values[row];
        if (!isWhole(vector, 0, static_cast<double>(vectors) - 1)) {
            return failAt(
                where,
                std::isnan(vector) ? "the row names no vector" : fmt::format("the model has no vector {}", vector),
                fmt::format("Its vectors are 0 to {}. Log each one's number.", vectors - 1));
        }
        LoggedAnswer& answer = answers.emplace_back(LoggedAnswer{static_cast<std::size_t>(vector), table.lines[row]});
        for (const Column* const column : columns.subspan(1)) {
            if (!isWhole(column->values[row], INT32_MIN, INT32_MAX)) {
                return failAt(where, fmt::format("column {} holds no code", inQuotes(column->name)),
                              "Log the whole numbers that the FPGA gives, not engineering units.");
            }
            answer.codes.push_back(static_cast<std::int32_t>(column->values[row]));
        }
    }
    return answers;
}

}  // namespace

Result<BoardLog> readBoardLog(const Table& table, std::size_t outputs, std::size_t vectors) {
    const std::string remedy =
        fmt::format("Give it a header with '{}' and '{}'{}, or with 'power (mW)', or with both.", kVectorColumn,
                    outputColumn(0), outputs > 1 ? fmt::format(" to '{}'", outputColumn(outputs - 1)) : "");
    BoardLog log;
    if (const Column* const power = TRY(numbersNamed(table, "power", /*mayHaveUnit=*/true))) {
        log.powerMw = TRY(readPower(table, *power));
    }
    std::vector<const Column*> columns;
    std::optional<std::string> missing;
    for (std::size_t index = 0; index <= outputs; ++index) {
        const std::string name = index == 0 ? kVectorColumn : outputColumn(index - 1);
        if (const Column* const column = TRY(numbersNamed(table, name))) {
            columns.push_back(column);
        } else if (!missing) {
            missing = name;
        }
    }
    if (missing && !columns.empty()) {
        return failAt({table.file}, fmt::format("the log has no column {}", inQuotes(*missing)), remedy);
    }
    if (!missing) {
        log.answers = TRY(readAnswers(table, columns, vectors));
    }
    if (log.answers.empty() && log.powerMw.empty()) {
        return failAt({table.file}, "the log has neither outputs nor power readings", remedy);
    }
    return log;
}

}  // namespace softsensor
