#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"

namespace softsensor {

/// The file as UTF-8, without a byte-order mark. `encoding` is a name that iconv knows.
Result<std::string> readTextFile(const std::filesystem::path& path, const std::string& encoding);

/// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// Equal for names that differ only in letter case, in spacing or in how their accents are composed.
std::string matchingKey(std::string_view name);

/// Valid UTF-8 on one line, whatever bytes a file's name holds.
std::string printable(std::string_view bytes);

/// For a preview: with plain line ends, and long lines cut short.
std::string firstLines(std::string_view text, std::size_t count);

/// Removes a line and its end, of any convention, from `text`.
std::string_view takeLine(std::string_view& text);

/// For a message: in quotes, and cut short if it is long.
std::string inQuotes(std::string_view text);

}  // namespace softsensor
