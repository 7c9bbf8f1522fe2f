#include "toolchain/tool_output.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace softsensor {

std::string_view textAfter(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    return at == std::string_view::npos ? "" : text.substr(at + label.size());
}

std::string_view restOfLine(std::string_view text, std::string_view label) {
    const std::string_view rest = textAfter(text, label);
    return rest.substr(0, rest.find_first_of("\r\n"));
}

std::optional<double> numberAfter(std::string_view text, std::string_view label) {
    std::string_view rest = restOfLine(text, label);
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    double value = 0;
    const bool read = std::from_chars(rest.data(), rest.data() + rest.size(), value).ec == std::errc{};
    return read && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace softsensor
