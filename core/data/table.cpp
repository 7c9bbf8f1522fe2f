#include "data/table.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"

namespace softsensor {

ColumnStatistics statisticsOf(std::span<const double> values) {
    ColumnStatistics statistics{.lowest = HUGE_VAL, .highest = -HUGE_VAL};
    double count = 0;
    for (const double value : values) {
        if (!std::isnan(value)) {
            statistics = {std::min(statistics.lowest, value), std::max(statistics.highest, value),
                          statistics.mean + value};
            ++count;
        }
    }
    statistics.mean /= count;
    return statistics;
}

std::optional<std::size_t> columnNamed(const Table& table, std::string_view name) {
    // The exact spelling first, since `T` and `t` may both be there.
    if (const auto exact = std::ranges::find(table.columns, name, &Column::name); exact != table.columns.end()) {
        return exact - table.columns.begin();
    }
    const auto isAlike = [key = matchingKey(name)](const Column& column) { return matchingKey(column.name) == key; };
    if (std::ranges::count_if(table.columns, isAlike) != 1) {
        return std::nullopt;
    }
    return std::ranges::find_if(table.columns, isAlike) - table.columns.begin();
}

Result<std::size_t> findColumn(const Table& table, std::string_view name, ColumnLookup lookup) {
    if (const auto index = columnNamed(table, name)) {
        return *index;
    }
    std::vector<std::string> names;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (lookup == ColumnLookup::ByNameOrNumber && std::to_string(index + 1) == trimmed(name)) {
            return index;
        }
        names.push_back(inQuotes(table.columns[index].name));
    }
    return failAt({table.file}, "there is no column " + inQuotes(name),
                  fmt::format("Its columns are {}.", fmt::join(names, ", ")));
}

std::string describeLines(std::vector<std::uint32_t> lines) {
    std::ranges::sort(lines);
    constexpr std::size_t kMostRanges = 10;
    std::vector<std::string> ranges;
    std::size_t next = 0;
    while (next < lines.size() && ranges.size() < kMostRanges) {
        const std::size_t first = next++;
        while (next < lines.size() && lines[next] == lines[next - 1] + 1) {
            ++next;
        }
        ranges.push_back(next == first + 1 ? std::to_string(lines[first])
                                           : fmt::format("{} to {}", lines[first], lines[next - 1]));
    }
    return fmt::format("{} {}{}", lines.size() == 1 ? "line" : "lines", fmt::join(ranges, ", "),
                       next < lines.size() ? fmt::format(" and {} more", lines.size() - next) : "");
}

}  // namespace softsensor
