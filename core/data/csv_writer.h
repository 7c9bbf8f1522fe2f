#pragma once

#include <string>
#include <string_view>

namespace softsensor {

/// A cell that holds text. It is quoted where needed, and a spreadsheet will not run it as a formula.
std::string csvText(std::string_view text);

}  // namespace softsensor
