#pragma once
// Options whose text is parsed into the type of their target.

#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "search/grid.h"

namespace softsensor::cli {

template <typename T>
struct Unwrapped {
    using Type = T;
};
template <typename T>
struct Unwrapped<std::optional<T>> : Unwrapped<T> {};

/// Parses as the window's forms and study files do: CLI11 itself would read 010 as octal.
template <typename T>
Result<T> parseValue(const std::string& text) {
    if constexpr (NamedEnum<T>) {
        return parseName<T>(text);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return text;
    } else if constexpr (std::is_same_v<T, std::vector<int>>) {
        return parseIntegerList(text);
    } else if constexpr (std::is_same_v<T, bool>) {
        return text == "yes" || text == "no" ? Result<bool>(text == "yes")
                                             : failUsage("'" + text + "' is not an answer", "Say yes or no.");
    } else {
        T value{};
        const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (status != std::errc{} || end != text.data() + text.size() || !(value >= T{}) || !std::isfinite(value)) {
            return failUsage("'" + text + "' is not a valid number",
                             std::is_integral_v<T> ? "Give a whole number from 0 up." : "Give a number from 0 up.");
        }
        return value;
    }
}

template <typename T>
std::string placeholderOf() {
    if constexpr (NamedEnum<T>) {
        return fmt::format("{}", fmt::join(namesOf(T{}), "|"));
    } else if constexpr (std::is_same_v<T, bool>) {
        return "yes|no";
    } else {
        return std::is_arithmetic_v<T> ? "N" : std::is_same_v<T, std::string> ? "TEXT" : "N,N";
    }
}

template <typename T>
T valueOrThrow(const std::string& option, Result<T> parsed) {
    return parsed ? *std::move(parsed) : throw CLI::ValidationError(option, describe(parsed.error()));
}

template <typename Target>
CLI::Option* option(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
    using T = typename Unwrapped<Target>::Type;
    const auto store = [&target, name](const std::string& text) { target = valueOrThrow(name, parseValue<T>(text)); };
    return command.add_option_function<std::string>(name, store, help)->type_name(placeholderOf<T>());
}

/// Names with commas between them.
template <NamedEnum E>
CLI::Option* listOption(CLI::App& command, const std::string& name, std::vector<E>& target, const std::string& help) {
    const auto store = [&target, name](const std::vector<std::string>& texts) {
        target.clear();
        for (const std::string& text : texts) {
            target.push_back(valueOrThrow(name, parseName<E>(text)));
        }
    };
    return command.add_option_function<std::vector<std::string>>(name, store, help)
        ->type_name(placeholderOf<E>())
        ->delimiter(',')
        ->allow_extra_args(false);
}

}  // namespace softsensor::cli
