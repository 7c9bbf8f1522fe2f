#pragma once

#include <filesystem>
#include <span>

#include "data/dataset.h"
#include "data/table.h"

namespace softsensor {

/// Columns by name, or by number from 1.
struct ColumnRoles {
    std::vector<std::string> inputs;   // If empty: every column of numbers that is not a target.
    std::vector<std::string> targets;  // If empty: the last column of numbers.

    bool operator==(const ColumnRoles&) const = default;
};

struct SplitChoice {
    SplitKind kind = SplitKind::Blocks;
    std::filesystem::path file;  // For SplitKind::File.

    bool operator==(const SplitChoice&) const = default;
};

/// The name of a kind of split, or else the path of a split file.
SplitChoice parseSplitChoice(const std::string& text);

/// The rows of a table that have a value in every chosen column, oldest first.
struct RowSelection {
    RowList rows;
    RowList restarts;  // As in Recording: indices into `rows`.
    std::optional<double> period;
    std::vector<std::string> notes;
};

RowSelection selectCompleteRows(const Table& table, std::span<const std::size_t> columns);

Recording recordingOf(const Table& table, std::span<const std::size_t> columns, const RowSelection& selection);

/// Fails unless each name is that of a column of numbers.
Result<std::vector<std::size_t>> findNumberColumns(const Table& table, std::span<const std::string> names,
                                                   ColumnLookup lookup);

/// Fails if a column states another unit than the one that is expected of it.
Result<void> checkUnits(const Table& table, std::span<const std::size_t> columns, std::span<const std::string> units);

/// Names every column that `roles` gives a role, by choice or by default.
Result<ColumnRoles> resolveRoles(const Table& table, const ColumnRoles& roles);

struct AssembledDataset {
    Dataset dataset;
    std::vector<std::string> inputUnits;  // Empty texts where the file gives none.
    std::vector<std::string> targetUnits;
    std::optional<double> samplePeriod;  // In seconds, if the time column holds times of day or dates.
    std::vector<std::string> notes;      // What was left out or reinterpreted, and why, by line.
};

/// Joins the tables, in order, into one record. The first decides the roles, and the others are matched to it by name.
Result<AssembledDataset> assembleDataset(std::span<const Table> tables, const ColumnRoles& roles,
                                         const SplitChoice& split);

}  // namespace softsensor
