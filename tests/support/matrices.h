#pragma once

#include <initializer_list>

#include "base/matrix.h"

namespace softsensor {

template <typename T>
Matrix<T> matrixOf(std::initializer_list<std::initializer_list<T>> rows) {
    Matrix<T> matrix(0, rows.begin()->size());
    for (const auto& row : rows) {
        matrix.appendRow({row.begin(), row.size()});
    }
    return matrix;
}

}  // namespace softsensor
