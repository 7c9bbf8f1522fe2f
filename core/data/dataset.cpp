#include "data/dataset.h"

namespace softsensor {

void Recording::append(Recording later) {
    const std::size_t start = readings.rows();
    if (start == 0) {
        *this = std::move(later);
    } else if (later.readings.rows() > 0) {
        restarts.push_back(start);
        for (const std::size_t row : later.restarts) {
            restarts.push_back(start + row);
        }
        for (std::size_t row = 0; row < later.readings.rows(); ++row) {
            readings.appendRow(later.readings.row(row));
        }
    }
}

}  // namespace softsensor
