#include "firmware/board_vectors.h"

#include <fmt/format.h>

namespace softsensor {

std::string outputColumn(std::size_t output) {
    return fmt::format("output {}", output);
}

bool restartsAt(const TestVectors& vectors, std::size_t row) {
    return row == 0 || std::ranges::binary_search(vectors.restarts, row);
}

std::string vectorsCsv(const TestVectors& vectors, std::size_t channels) {
    std::string text = fmt::format("{},restart", kVectorColumn);
    for (std::size_t column = 0; column < vectors.rows.columns(); ++column) {
        // Not "output", so that this file can never pass for a board's log.
        text += column < channels ? fmt::format(",input {}", column) : fmt::format(",expected {}", column - channels);
    }
    for (std::size_t row = 0; row < vectors.rows.rows(); ++row) {
        text += fmt::format("\n{},{:d},{}", row, restartsAt(vectors, row), fmt::join(vectors.rows.row(row), ","));
    }
    return text + '\n';
}

bool isVectorsCsv(std::string_view text) {
    const std::string_view header = text.substr(0, text.find('\n'));
    return header.starts_with(fmt::format("{},restart,input 0,", kVectorColumn)) &&
           header.substr(header.rfind(',')).starts_with(",expected ");
}

}  // namespace softsensor
