#pragma once

#include <algorithm>
#include <numeric>

#include "base/matrix.h"
#include "base/random.h"
#include "data/split.h"

namespace softsensor {

inline RowList allRows(std::size_t count) {
    RowList rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// At most `limit` of the rows, in order: one from each of so many equal stretches. Its place in the stretch varies,
/// so that a periodic signal is not always caught in one phase.
inline RowList thinned(RowList rows, std::size_t limit) {
    if (rows.size() > limit) {
        Random random(0);
        for (std::size_t index = 0; index < limit; ++index) {
            const std::size_t first = index * rows.size() / limit;
            rows[index] = rows[first + random.next() % ((index + 1) * rows.size() / limit - first)];
        }
        rows.resize(limit);
    }
    return rows;
}

/// The rows that train or validate.
inline RowList developmentRows(const Split& split) {
    RowList rows = allRows(split.roles.size());
    std::erase_if(rows,
                  [&](std::size_t row) { return split.roles[row] == kTestRow || split.roles[row] == kUnusedRow; });
    return rows;
}

template <typename To, typename From>
Matrix<To> selectAs(const Matrix<From>& matrix, std::span<const std::size_t> rows) {
    Matrix<To> selected(rows.size(), matrix.columns());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::ranges::transform(matrix.row(rows[index]), selected.row(index).begin(),
                               [](From value) { return static_cast<To>(value); });
    }
    return selected;
}

}  // namespace softsensor
