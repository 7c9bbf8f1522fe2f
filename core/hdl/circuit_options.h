#pragma once

#include <optional>
#include <string>

#include "base/named_enum.h"

namespace softsensor {

enum class Architecture { Parallel, Sequential, Unrolled };
/// What the lanes of the parallel and the sequential architecture multiply with.
enum class Multipliers { General, ShiftAdd };

constexpr auto namesOf(Architecture) {
    return std::array{"parallel", "sequential", "unrolled"};
}
constexpr auto namesOf(Multipliers) {
    return std::array{"general", "shift-add"};
}

/// What a user may ask of a circuit. The planner chooses whatever is empty.
struct CircuitOptions {
    Architecture architecture = Architecture::Parallel;
    std::optional<int> lanes;
    std::optional<double> deadlineUs;  // Asks for the smallest circuit that is this fast, instead of the fastest.
    std::optional<std::string> board;  // The id of a built-in board, or the path of a YAML file.
    std::optional<Multipliers> multipliers;
    std::optional<double> clockMhz;  // Instead of the board's.

    bool operator==(const CircuitOptions&) const = default;
};

}  // namespace softsensor
