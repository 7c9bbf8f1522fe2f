#pragma once

#include "data/table.h"

namespace softsensor {

/// Where a table's rows do not follow on from each other.
struct Timeline {
    std::optional<double> period;  // The median step of its time column, if it has one.
    bool wasReversed = false;
    std::vector<std::size_t> gaps;       // Indices into `rows` that come over five periods after the one before.
    std::vector<std::size_t> backsteps;  // Those that come before it.
};

/// Notes a column of dates that are plain numbers. With a column of such times, both are times even if one never moves.
void markSerialDates(Table& table);

struct StepCounts {
    std::size_t rises = 0;
    std::size_t falls = 0;
};

/// From each known time to the next.
StepCounts countSteps(std::span<const double> times);

/// `rows` are those in use, and are turned round if the newest comes first.
/// Without a time column, the table's rows count as one period apart.
Timeline examineTimeline(const Table& table, std::vector<std::size_t>& rows);

}  // namespace softsensor
