#include "report/figure_tables.h"

#include <algorithm>

#include <fmt/format.h>

#include "report/wording.h"

namespace softsensor {
namespace {

TableCell cellOf(const LabelledValue& value) {
    return {formatNumber(value.value), value.value};
}

std::optional<TextTable> tableOf(const Heatmap& map) {
    TextTable table{.headers = {{fmt::format("{}: {} by {}", map.title, map.yLabel, map.xLabel)}}};
    for (const std::string& column : map.columns) {
        table.headers.push_back({column});
    }
    for (const std::string& row : map.rows) {
        table.rows.emplace_back(TableRow{{{row}}}).cells.resize(table.headers.size(), numberCell(std::nullopt));
    }
    for (const HeatmapCell& cell : map.cells) {
        table.rows[cell.row].cells[cell.column + 1] = cellOf(cell.value);
    }
    return table;
}

std::optional<TextTable> tableOf(const BarChart& chart) {
    TextTable table{.headers = {{fmt::format("{}: {}", chart.title, chart.valueLabel)}}};
    for (const std::string& category : chart.categories) {
        std::string name = category;
        std::ranges::replace(name, '\n', ' ');
        table.rows.push_back({{{name}}});
    }
    for (const BarSeries& series : chart.series) {
        table.headers.push_back({series.name.empty() ? "Value" : series.name});
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const bool isKnown = row < series.bars.size() && series.bars[row];
            table.rows[row].cells.push_back(isKnown ? cellOf(*series.bars[row]) : numberCell(std::nullopt));
        }
    }
    return table;
}

std::optional<TextTable> tableOf(const BoxChart& chart) {
    TextTable table{.headers = {{fmt::format("{}: {}", chart.title, chart.categoryLabel)},
                                {"Precision"},
                                {"Lowest"},
                                {"Lower quartile"},
                                {"Median"},
                                {"Upper quartile"},
                                {"Highest"}}};
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        for (const BoxSeries& series : chart.series) {
            if (const std::optional<Box>& box = series.boxes[category]) {
                table.rows.push_back({{{chart.categories[category]},
                                       {series.name},
                                       numberCell(box->lowest),
                                       numberCell(box->lower),
                                       numberCell(box->median),
                                       numberCell(box->upper),
                                       numberCell(box->highest)}});
            }
        }
    }
    return table;
}

template <typename Other>
std::optional<TextTable> tableOf(const Other&) {
    return std::nullopt;
}

}  // namespace

std::vector<TextTable> tablesOf(const DocumentBlock& block) {
    if (const auto* const table = std::get_if<TextTable>(&block)) {
        return {*table};
    }
    std::vector<TextTable> tables;
    if (const auto* const row = std::get_if<KeyFigureRow>(&block)) {
        TextTable& table = tables.emplace_back(TextTable{.headers = {{"Figure"}, {"Value"}, {"Detail"}}});
        for (const KeyFigure& figure : row->figures) {
            table.rows.push_back({{{figure.label}, {figure.value}, {figure.detail}}});
        }
    }
    if (const auto* const row = std::get_if<FigureRow>(&block)) {
        for (const Figure& figure : row->figures) {
            if (std::optional<TextTable> table = std::visit([](const auto& chart) { return tableOf(chart); }, figure)) {
                tables.push_back(*std::move(table));
            }
        }
    }
    return tables;
}

}  // namespace softsensor
