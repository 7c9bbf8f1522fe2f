#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/named_enum.h"

namespace softsensor {

enum class DecimalMark { Point, Comma };

constexpr auto namesOf(DecimalMark) {
    return std::array{"point", "comma"};
}

/// A finite number. Thousands may be grouped by the other mark, a space or an apostrophe.
std::optional<double> parseNumber(std::string_view cell, DecimalMark mark);

bool isNumberInEitherStyle(std::string_view cell);

/// Empty, a word that loggers and spreadsheets write for "no value", or one of `declared`.
bool meansMissing(std::string_view cell, std::span<const std::string> declared);

}  // namespace softsensor
