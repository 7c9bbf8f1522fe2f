#include "device/description.h"

#include <algorithm>

namespace softsensor {

std::string readPlainName(const YamlValue& value) {
    std::string name;
    value.read(name);
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
    };
    if (name.empty() || name.front() == '-' || !std::ranges::all_of(name, isPlain)) {
        value.reject(fmt::format("'{}' is not a plain name", name), "Use only letters, digits, '-' and '_'.");
    }
    return name;
}

}  // namespace softsensor
