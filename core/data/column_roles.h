#pragma once

#include "data/table.h"

namespace softsensor {

/// Columns by name, or by number from 1.
struct ColumnRoles {
    std::vector<std::string> inputs;   // If empty: every column of numbers that is not a target.
    std::vector<std::string> targets;  // If empty: the last column of numbers.

    bool operator==(const ColumnRoles&) const = default;
};

/// Fails unless each name is that of a column of numbers.
Result<std::vector<std::size_t>> findNumberColumns(const Table& table, std::span<const std::string> names,
                                                   ColumnLookup lookup);

/// The name or the unit of each.
std::vector<std::string> textsOf(const Table& table, std::span<const std::size_t> columns, std::string Column::*field);

/// Fails if a column states another unit than the one that is expected of it.
Result<void> checkUnits(const Table& table, std::span<const std::size_t> columns, std::span<const std::string> units);

/// Names every column that `roles` gives a role, by choice or by default.
Result<ColumnRoles> resolveRoles(const Table& table, const ColumnRoles& roles);

}  // namespace softsensor
