#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "base/error.h"
#include "base/named_enum.h"

namespace softsensor {

using RowList = std::vector<std::size_t>;

/// From 0 up: the fold in which the row validates. It trains in the others. Below 0: one of the constants.
using RowRole = std::int8_t;
inline constexpr RowRole kTestRow = -1;
inline constexpr RowRole kUnusedRow = -2;    // In a gap between roles, or without a target. History still reads it.
inline constexpr RowRole kTrainingRow = -3;  // Trains in every fold.

/// The role of each row.
struct Split {
    std::vector<RowRole> roles;

    int foldCount() const;
    RowList trainingRows(int fold) const;
    RowList validationRows(int fold) const;
    RowList testRows() const;
    bool operator==(const Split&) const = default;
};

enum class SplitKind { Blocks, Forward, Shuffled, File };

constexpr auto namesOf(SplitKind) {
    return std::array{"blocks", "forward", "shuffled", "file"};
}

/// Checks that there are test rows, and that every fold has rows to train and to validate on.
Result<void> validate(const Split& split);

/// `kind` is not File.
Result<Split> makeSplit(SplitKind kind, std::size_t rowCount);

/// Reads the columns `row,role`. A row that the file does not list is unused.
Result<Split> readSplitFile(const std::filesystem::path& path, std::size_t rowCount);

}  // namespace softsensor
