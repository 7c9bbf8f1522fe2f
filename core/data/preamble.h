#pragma once

#include <span>

#include "data/dialect.h"

namespace softsensor {

/// What stands above the data.
struct Preamble {
    std::size_t firstDataLine = 1;
    std::size_t width = 0;
    std::optional<Record> header;
    std::optional<Record> units;
    std::vector<std::uint32_t> skippedLines;  // Titles and comments.
};

/// `records` are the first of the file. `options` has its delimiter and decimal mark set.
Result<Preamble> findPreamble(const std::string& file, std::span<const Record> records, const ReadOptions& options);

}  // namespace softsensor
