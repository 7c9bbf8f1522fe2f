#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/table.h"

namespace softsensor {

struct Record {
    std::size_t line = 0;
    std::vector<std::string> cells;
};

/// Enough of the start of a file to judge its layout by.
std::vector<Record> firstRecords(std::string_view text, Delimiter delimiter, std::size_t skippedLines);

/// The one that turns most of the text into numbers and times.
Delimiter guessDelimiter(std::string_view text, std::size_t skippedLines);

/// Fails if a number such as 1,234 can be read both ways, and no other number settles it.
Result<DecimalMark> guessDecimalMark(const std::string& file, std::string_view text, Delimiter delimiter,
                                     std::size_t skippedLines);

}  // namespace softsensor
