#include "report/figure.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace softsensor {

Series visiblePart(const Series& line, double from, double to) {
    // With a point beyond each side, so that the line reaches the edges.
    const std::size_t first = std::max(std::ranges::lower_bound(line.x, from) - line.x.begin(), std::ptrdiff_t{1}) - 1;
    const std::size_t end =
        std::min<std::size_t>(std::ranges::upper_bound(line.x, to) - line.x.begin() + 1, line.x.size());
    constexpr std::size_t kMostStretches = 2000;
    const std::size_t stretches = std::min(kMostStretches, end - first);
    Series part{line.name, line.style};
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        const std::size_t start = first + stretch * (end - first) / stretches;
        const std::size_t stop = first + (stretch + 1) * (end - first) / stretches;
        std::size_t lowest = start;
        std::size_t highest = start;
        for (std::size_t index = start; index < stop; ++index) {
            lowest = line.y[index] < line.y[lowest] || std::isnan(line.y[lowest]) ? index : lowest;
            highest = line.y[index] > line.y[highest] || std::isnan(line.y[highest]) ? index : highest;
        }
        for (const std::size_t index :
             std::set{lowest, highest, stretch == 0 ? start : lowest, stop == end ? end - 1 : lowest}) {
            part.x.push_back(line.x[index]);
            part.y.push_back(line.y[index]);
        }
    }
    return part;
}

void thinLines(XyChart& chart) {
    for (Series& series : chart.series) {
        if (!series.hasPoints()) {
            series = visiblePart(series, -HUGE_VAL, HUGE_VAL);
        }
    }
}

void placeBar(BarChart& chart, const std::string& category, const std::string& series,
              std::optional<LabelledValue> bar) {
    const std::size_t place = std::ranges::find(chart.categories, category) - chart.categories.begin();
    const std::size_t owner = std::ranges::find(chart.series, series, &BarSeries::name) - chart.series.begin();
    chart.categories.resize(std::max(chart.categories.size(), place + 1), category);
    chart.series.resize(std::max(chart.series.size(), owner + 1), {.name = series});
    for (BarSeries& each : chart.series) {
        each.bars.resize(chart.categories.size());
    }
    chart.series[owner].bars[place] = std::move(bar);
}

Box boxOf(std::vector<double> values) {
    std::ranges::sort(values);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(values.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
    };
    return {values.front(), quantile(0.25), quantile(0.5), quantile(0.75), values.back()};
}

}  // namespace softsensor
