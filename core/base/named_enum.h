#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.h"

namespace softsensor {

/// An enumeration that users spell out. `namesOf(E)` lists its names in the order of its values.
template <typename E>
concept NamedEnum = std::is_enum_v<E> && requires(E value) {
    namesOf(value);
};

template <NamedEnum E>
std::string nameOf(E value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
Result<E> parseName(std::string_view text) {
    std::string choices;
    std::size_t index = 0;
    for (const std::string_view name : namesOf(E{})) {
        if (name == text) {
            return static_cast<E>(index);
        }
        choices.append(index++ == 0 ? "" : ", ").append(name);
    }
    return failUsage(std::string("'").append(text) + "' is not a known choice", "Use one of: " + choices + ".");
}

}  // namespace softsensor
