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

/// For a message: in quotes, and cut short if it is long.
std::string inQuotes(std::string_view text);

}  // namespace softsensor
