#pragma once

#include <filesystem>
#include <span>

#include "data/column_roles.h"
#include "data/row_selection.h"

namespace softsensor {

struct SplitChoice {
    SplitKind kind = SplitKind::Blocks;
    std::filesystem::path file;  // For SplitKind::File.

    bool operator==(const SplitChoice&) const = default;
};

/// The name of a kind of split, or else the path of a split file.
SplitChoice parseSplitChoice(const std::string& text);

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
