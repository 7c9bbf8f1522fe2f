#include "report/figure.h"

#include <algorithm>
#include <cmath>

namespace softsensor {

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
