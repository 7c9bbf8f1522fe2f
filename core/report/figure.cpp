#include "report/figure.h"

#include <algorithm>
#include <cmath>

namespace softsensor {

void thinLines(XyChart& chart) {
    constexpr std::size_t kStretches = 2000;
    for (Series& series : chart.series) {
        const std::size_t count = series.x.size();
        if (series.hasPoints() || count <= 2 * kStretches) {
            continue;
        }
        Series thin{series.name, series.style};
        for (std::size_t stretch = 0; stretch < kStretches; ++stretch) {
            std::size_t lowest = stretch * count / kStretches;
            std::size_t highest = lowest;
            for (std::size_t index = lowest; index < (stretch + 1) * count / kStretches; ++index) {
                lowest = series.y[index] < series.y[lowest] || std::isnan(series.y[lowest]) ? index : lowest;
                highest = series.y[index] > series.y[highest] || std::isnan(series.y[highest]) ? index : highest;
            }
            for (const std::size_t index : {std::min(lowest, highest), std::max(lowest, highest)}) {
                thin.x.push_back(series.x[index]);
                thin.y.push_back(series.y[index]);
            }
        }
        series = std::move(thin);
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
