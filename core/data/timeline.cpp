#include "data/timeline.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace softsensor {
namespace {

constexpr double kGapPeriods = 5;
constexpr double kDaySeconds = 86400;

bool isTimeOfDay(const Column& column) {
    const auto isClock = [](const std::string& cell) { return cell.find(':') != std::string::npos; };
    return std::ranges::any_of(column.firstCells, isClock) &&
           std::ranges::none_of(column.values, [](double time) { return time > kDaySeconds; });
}

/// One time per row, from the first column with dates, the first with times of day, or both.
std::vector<double> timesOf(const Table& table) {
    const Column* dates = nullptr;
    const Column* clock = nullptr;
    for (const Column& column : table.columns) {
        if (column.kind == ColumnKind::Time) {
            const Column*& slot = isTimeOfDay(column) ? clock : dates;
            slot = slot != nullptr ? slot : &column;
        }
    }
    if (clock == nullptr) {
        return dates != nullptr ? dates->values : std::vector<double>();
    }
    std::vector<double> times = clock->values;
    double midnight = 0;
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (dates != nullptr) {
            midnight = kDaySeconds * std::floor(dates->values[row] / kDaySeconds);
        } else if (row > 0 && clock->values[row] < clock->values[row - 1] - kDaySeconds / 2) {
            midnight += kDaySeconds;
        }
        times[row] += midnight;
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

}  // namespace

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
