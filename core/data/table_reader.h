#pragma once

#include <filesystem>

#include "data/table.h"

namespace softsensor {

/// Reads a logger's or a spreadsheet's text file. The table has at least one row and one column of numbers.
Result<Table> readTable(const std::filesystem::path& path, const ReadOptions& options = {});

/// `text` is UTF-8. `file` is its name in messages.
Result<Table> parseTable(const std::string& file, std::string_view text, ReadOptions options = {});

}  // namespace softsensor
