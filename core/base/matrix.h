#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace softsensor {

/// Row-major. A row is one sample.
template <typename T>
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    T& operator()(std::size_t row, std::size_t column) { return cells_[row * columns_ + column]; }
    const T& operator()(std::size_t row, std::size_t column) const { return cells_[row * columns_ + column]; }
    std::span<T> row(std::size_t index) { return cells().subspan(index * columns_, columns_); }
    std::span<const T> row(std::size_t index) const { return cells().subspan(index * columns_, columns_); }
    std::span<T> cells() { return cells_; }
    std::span<const T> cells() const { return cells_; }

    Matrix selectRows(std::span<const std::size_t> indices) const {
        Matrix selected(0, columns_);
        selected.reserveRows(indices.size());
        for (const std::size_t index : indices) {
            selected.appendRow(row(index));
        }
        return selected;
    }

    template <typename Function>
    auto transformed(Function function) const {
        Matrix<std::invoke_result_t<Function, T>> result(rows_, columns_);
        std::ranges::transform(cells_, result.cells().begin(), function);
        return result;
    }

    void reserveRows(std::size_t count) { cells_.reserve(count * columns_); }
    void appendRow(std::span<const T> values) {
        cells_.insert(cells_.end(), values.begin(), values.end());
        ++rows_;
    }

    bool operator==(const Matrix&) const = default;

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<T> cells_;
};

}  // namespace softsensor
