#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/named_enum.h"

namespace softsensor {

enum class Delimiter { Tab, Semicolon, Bar, Comma, Spaces };

constexpr auto namesOf(Delimiter) {
    return std::array{"tab", "semicolon", "bar", "comma", "spaces"};
}

/// Valid only during the call that it is passed to.
struct RecordView {
    std::size_t line = 0;                     // Where it starts, from 1.
    std::span<const std::string_view> cells;  // Unquoted and trimmed, without the empty ones at the end.
    bool hasOpenQuote = false;                // The text ended inside a quoted cell.
};

/// Visits each record that is not blank, after the first `skippedLines` lines, until `visit` returns false.
void forEachRecord(std::string_view text, Delimiter delimiter, std::size_t skippedLines,
                   const std::function<bool(const RecordView&)>& visit);

}  // namespace softsensor
