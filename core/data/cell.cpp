#include "data/cell.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace softsensor {
namespace {

bool readPlain(std::string_view text, double& value) {
    // Qt adopts the user's locale. Unlike strtod, from_chars ignores it.
    const auto [end, status] = std::from_chars(text.begin(), text.end(), value);
    return status == std::errc{} && end == text.end() && std::isfinite(value);
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

bool take(std::string_view& text, std::initializer_list<std::string_view> choices) {
    const auto* const found = std::ranges::find_if(choices, [&](auto choice) { return text.starts_with(choice); });
    if (found != choices.end()) {
        text.remove_prefix(found->size());
    }
    return found != choices.end();
}

/// With a plus sign, grouped thousands or a decimal comma.
std::optional<double> parseStyled(std::string_view cell, bool usesPoint) {
    std::string plain = take(cell, {"-", "\u2212"}) ? "-" : "";
    take(cell, {"+"});
    const std::string_view leading = takeDigits(cell);
    plain.append(leading);
    const bool mayGroup = !leading.empty() && leading.size() <= 3 && leading.front() != '0';
    while (mayGroup && take(cell, {usesPoint ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F"})) {
        const std::string_view group = takeDigits(cell);
        if (group.size() != 3) {
            return std::nullopt;
        }
        plain.append(group);
    }
    if (take(cell, {usesPoint ? "." : ","})) {
        plain.append(".").append(takeDigits(cell));
    }
    const bool endsWell = cell.empty() || cell.front() == 'e' || cell.front() == 'E';
    double value = 0;
    return endsWell && readPlain(plain.append(cell), value) ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parseNumber(std::string_view cell, DecimalMark mark) {
    const bool usesPoint = mark == DecimalMark::Point;
    double value = 0;
    return usesPoint && readPlain(cell, value) ? value : parseStyled(cell, usesPoint);
}

bool isNumberInEitherStyle(std::string_view cell) {
    return parseNumber(cell, DecimalMark::Point) || parseNumber(cell, DecimalMark::Comma);
}

bool meansMissing(std::string_view cell, std::span<const std::string> declared) {
    const auto spells = [cell](std::string_view word) {
        return std::ranges::equal(cell, word, [](char ours, char theirs) {
            return (ours >= 'A' && ours <= 'Z' ? ours - 'A' + 'a' : ours) == theirs;
        });
    };
    static constexpr std::array kWords{"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-", "--", "?"};
    return std::ranges::any_of(kWords, spells) || std::ranges::find(declared, cell) != declared.end();
}

}  // namespace softsensor
