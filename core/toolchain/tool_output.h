#pragma once

#include <optional>
#include <string_view>

namespace softsensor {

/// All that follows the first `label`. Empty if there is none.
std::string_view textAfter(std::string_view text, std::string_view label);

/// The same, up to the end of that line.
std::string_view restOfLine(std::string_view text, std::string_view label);

/// The number that follows the first `label` in `text`, after any spaces.
std::optional<double> numberAfter(std::string_view text, std::string_view label);

}  // namespace softsensor
