#pragma once

#include "data/dataset.h"
#include "data/table.h"

namespace softsensor {

/// The rows of a table that have a value in every chosen column, oldest first.
struct RowSelection {
    RowList rows;
    RowList restarts;  // As in Recording: indices into `rows`.
    std::optional<double> period;
    std::vector<std::string> notes;
};

RowSelection selectCompleteRows(const Table& table, std::span<const std::size_t> columns);

Recording recordingOf(const Table& table, std::span<const std::size_t> columns, const RowSelection& selection);

/// The chosen columns of the chosen rows.
Matrix<double> valuesOf(const Table& table, std::span<const std::size_t> columns, const RowList& rows);

/// A note for each column that lacks values: "3 rows are `consequence`, as ...".
void noteMissing(const Table& table, std::span<const std::size_t> columns, std::string_view consequence,
                 std::vector<std::string>& notes);

}  // namespace softsensor
