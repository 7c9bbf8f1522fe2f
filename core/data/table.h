#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "data/cell.h"
#include "data/records.h"

namespace softsensor {

inline constexpr std::size_t kMaxRows = 50'000'000;
inline constexpr std::size_t kMaxColumns = 4096;
/// Squared errors of larger values would overflow.
inline constexpr double kMaxMagnitude = 1e100;

/// How a file is written. Whatever is empty is worked out from the file.
struct ReadOptions {
    std::string encoding = "utf-8";
    std::optional<Delimiter> delimiter;
    std::optional<DecimalMark> decimal;
    std::optional<std::size_t> skipLines;  // Above the header, or above the data if there is none.
    std::optional<bool> hasHeader;
    std::vector<std::string> missingValues;  // Beside empty cells, NaN and the like: "-200", "ERR".

    bool operator==(const ReadOptions&) const = default;
};

enum class ColumnKind { Number, Time, Text };

constexpr auto namesOf(ColumnKind) {
    return std::array{"number", "time", "text"};
}

struct Column {
    std::string name;  // Never empty, and unlike every other.
    std::string unit;
    ColumnKind kind = ColumnKind::Number;
    std::vector<double> values;  // NaN where missing. Seconds for a time. None for text.
    std::size_t missing = 0;
    std::vector<std::string> firstCells;  // As written, for a preview.
};

struct Table {
    std::string file;
    std::vector<Column> columns;
    std::vector<std::uint32_t> lines;  // Of each row in the file.
    ReadOptions readAs;                // With every guess filled in.
    std::string sha256;                // Of the text.
    std::vector<std::string> notes;    // All that was skipped or reinterpreted, as sentences.

    std::size_t rowCount() const { return lines.size(); }
};

struct ColumnStatistics {
    double lowest = 0;
    double highest = 0;
    double mean = 0;
};

/// Of the values that are not NaN.
ColumnStatistics statisticsOf(std::span<const double> values);

/// By its name, whatever its letter case and spacing.
std::optional<std::size_t> columnNamed(const Table& table, std::string_view name);

enum class ColumnLookup { ByName, ByNameOrNumber /* From 1. */ };

Result<std::size_t> findColumn(const Table& table, std::string_view name, ColumnLookup lookup);

/// For a message: "line 4", "lines 4, 9 to 12 and 310 more".
std::string describeLines(std::vector<std::uint32_t> lines);

}  // namespace softsensor
