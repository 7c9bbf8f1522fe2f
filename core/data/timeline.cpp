#include "data/timeline.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"

namespace softsensor {
namespace {

constexpr double kGapPeriods = 5;
constexpr double kDaySeconds = 86400;

bool isTimeOfDay(const Column& column) {
    const auto isClock = [](const std::string& cell) { return cell.find(':') != std::string::npos; };
    return std::ranges::any_of(column.firstCells, isClock) &&
           std::ranges::none_of(column.values, [](double time) { return time > kDaySeconds; });
}

bool liesWithin(const Column& column, double lowest, double highest) {
    const ColumnStatistics statistics = statisticsOf(column.values);
    return statistics.lowest >= lowest && statistics.highest <= highest;
}

/// A spreadsheet that is saved without its formats writes a date as the days since 1899, and a time as a share of a
/// day.
bool isSerialDate(const Column& column) {
    constexpr double kDays1970 = 25569;
    constexpr double kDays2100 = 73051;
    return column.kind != ColumnKind::Text && matchingKey(column.name).starts_with("date") && !isTimeOfDay(column) &&
           liesWithin(column, kDays1970, kDays2100);
}

/// Only beside a serial date.
bool isSerialTime(const Column& column) {
    return column.kind != ColumnKind::Text && matchingKey(column.name) == "time" && !isTimeOfDay(column) &&
           liesWithin(column, 0, 1);
}

std::vector<double> daysAsSeconds(std::vector<double> times) {
    for (double& time : times) {
        time = std::round(time * kDaySeconds * 1000) / 1000;
    }
    return times;
}

std::optional<double> medianStep(std::span<const double> times) {
    std::vector<double> steps;
    for (std::size_t row = 1; row < times.size(); ++row) {
        if (const double step = std::abs(times[row] - times[row - 1]); step > 0) {
            steps.push_back(step);
        }
    }
    if (steps.empty()) {
        return std::nullopt;
    }
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

/// An empty cell gets the time before it, or at the start the first one, so that it hides no step.
std::vector<double> withoutBlanks(std::vector<double> times) {
    const auto first = std::ranges::find_if_not(times, [](double time) { return std::isnan(time); });
    double known = first != times.end() ? *first : 0;
    for (double& time : times) {
        known = time = std::isnan(time) ? known : time;
    }
    return times;
}

/// A step of over half a day against the way that the clock runs has passed midnight.
std::vector<double> acrossMidnights(std::vector<double> clock) {
    const auto [rises, falls] = countSteps(clock);
    const double way = falls > rises ? -1 : 1;
    double midnight = 0;
    double before = clock.front();
    for (double& time : clock) {
        midnight += way * (time - std::exchange(before, time)) < -kDaySeconds / 2 ? way * kDaySeconds : 0;
        time += midnight;
    }
    return clock;
}

/// One time per row, from the finest column with dates, the first with times of day, or both.
std::vector<double> timesOf(const Table& table) {
    std::vector<double> dates;
    std::vector<double> clock;
    const auto movesOf = [](std::span<const double> times) {
        const auto [rises, falls] = countSteps(times);
        return rises + falls;
    };
    const bool hasSerialDates = std::ranges::any_of(table.columns, isSerialDate);
    for (const Column& column : table.columns) {
        if (column.kind != ColumnKind::Time) {
            continue;
        }
        const bool isShareOfDay = hasSerialDates && isSerialTime(column);
        const std::vector<double> times =
            withoutBlanks(isShareOfDay || isSerialDate(column) ? daysAsSeconds(column.values) : column.values);
        if (isShareOfDay || isTimeOfDay(column)) {
            clock = clock.empty() ? times : clock;
        } else if (dates.empty() || movesOf(column.values) > 2 * movesOf(dates)) {
            dates = times;
        }
    }
    if (clock.empty() || dates.empty()) {
        return clock.empty() ? dates : acrossMidnights(clock);
    }
    for (std::size_t row = 0; row < clock.size(); ++row) {
        clock[row] += kDaySeconds * std::floor(dates[row] / kDaySeconds);
    }
    return clock;
}

}  // namespace

void markSerialDates(Table& table) {
    const auto date = std::ranges::find_if(table.columns, isSerialDate);
    if (date == table.columns.end()) {
        return;
    }
    if (const auto time = std::ranges::find_if(table.columns, isSerialTime); time != table.columns.end()) {
        date->kind = time->kind = ColumnKind::Time;
    }
    if (date->kind == ColumnKind::Time) {
        table.notes.push_back("Column " + inQuotes(date->name) +
                              " is read as a spreadsheet's dates, which count days.");
    }
}

StepCounts countSteps(std::span<const double> times) {
    StepCounts steps;
    double known = std::numeric_limits<double>::quiet_NaN();
    for (const double time : times) {
        steps.rises += time > known ? 1 : 0;
        steps.falls += time < known ? 1 : 0;
        known = std::isnan(time) ? known : time;
    }
    return steps;
}

Timeline examineTimeline(const Table& table, std::vector<std::size_t>& rows) {
    std::vector<double> times = timesOf(table);
    Timeline timeline{.period = medianStep(times)};
    if (times.empty()) {
        times.resize(table.rowCount());
        std::iota(times.begin(), times.end(), 0.0);
    }
    const auto timeOf = [&](std::size_t row) { return times[row]; };
    timeline.wasReversed = !rows.empty() && timeOf(rows.front()) > timeOf(rows.back()) &&
                           std::ranges::is_sorted(rows, std::greater(), timeOf);
    if (timeline.wasReversed) {
        std::ranges::reverse(rows);
    }
    for (std::size_t index = 1; index < rows.size(); ++index) {
        const double step = times[rows[index]] - times[rows[index - 1]];
        if (step < 0) {
            timeline.backsteps.push_back(index);
        } else if (step > kGapPeriods * timeline.period.value_or(1)) {
            timeline.gaps.push_back(index);
        }
    }
    return timeline;
}

}  // namespace softsensor
