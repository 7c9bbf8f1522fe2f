#pragma once
// Charts and tables as plain values. The front ends draw them and add nothing. All text is plain, never markup.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace softsensor {

enum class SeriesStyle {
    Line,
    Points,
    Reference,  // A thin, neutral guide, such as the ideal diagonal.
    Crowd,      // Faint points behind the others.
    Steps,      // Points, each level with the line that leads to the next.
    Landmarks,  // A few large points.
    Backdrop,   // A line for one other to be seen against. It takes the second colour.
};

struct Series {
    std::string name;  // Empty keeps it out of the legend.
    SeriesStyle style = SeriesStyle::Line;
    std::vector<double> x;             // Rising, except for points.
    std::vector<double> y;             // NaN breaks a line.
    std::vector<std::int64_t> models;  // Empty, or what a click on each point selects.

    bool hasPoints() const {
        return style != SeriesStyle::Line && style != SeriesStyle::Reference && style != SeriesStyle::Backdrop;
    }
};

/// A dashed line across a chart.
struct Limit {
    std::string name;
    double value = 0;
};

/// Shaded ranges of x that share a colour and one entry in the legend.
struct Bands {
    std::string name;
    std::vector<std::pair<double, double>> ranges;
};

struct XyChart {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    bool logY = false;
    std::vector<Series> series;
    std::vector<Bands> bands;
    bool logX = false;
    std::optional<Limit> xLimit;
    std::optional<Limit> yLimit;
};

/// The part of a line that shows between two values of x. Of each stretch of a long one, it keeps only the
/// extremes, which draw the same.
Series visiblePart(const Series& line, double from, double to);

/// For paper, which cannot be zoomed.
void thinLines(XyChart& chart);

/// A number with the text that shows it.
struct LabelledValue {
    double value = 0;
    std::string text;
};

struct HeatmapCell {
    std::size_t row = 0;
    std::size_t column = 0;
    LabelledValue value;  // Lower is better.
    std::optional<std::int64_t> model;
};

/// A cell that is not listed has no result.
struct Heatmap {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::string valueLabel;
    std::vector<std::string> columns;
    std::vector<std::string> rows;
    std::vector<HeatmapCell> cells;
    /// The ends of the colour scale. Maps that stand side by side share them, so that a colour means one value.
    double lowest = 0;
    double highest = 0;
};

struct BarSeries {
    std::string name;
    std::vector<std::optional<LabelledValue>> bars;  // One per category. An unknown is never drawn as zero.
};

struct BarChart {
    std::string title;
    std::string valueLabel;
    std::vector<std::string> categories;
    std::vector<BarSeries> series;
    std::optional<double> limit;  // Drawn as a red line.
    std::string limitName;
};

/// Adds the category and the series if they are new.
void placeBar(BarChart& chart, const std::string& category, const std::string& series,
              std::optional<LabelledValue> bar);

/// The extremes and the quartiles of some values.
struct Box {
    double lowest = 0;
    double lower = 0;
    double median = 0;
    double upper = 0;
    double highest = 0;
};

/// `values` is not empty. Quartiles are interpolated.
Box boxOf(std::vector<double> values);

struct BoxSeries {
    std::string name;
    std::vector<std::optional<Box>> boxes;  // One per category.
};

struct BoxChart {
    std::string title;
    std::string categoryLabel;
    std::string valueLabel;
    std::vector<std::string> categories;
    std::vector<BoxSeries> series;
};

/// Grey images of one size.
struct ImageSheet {
    std::string title;
    int width = 0;
    int height = 0;
    std::vector<std::string> images;  // A byte for each pixel, line after line.
};

using Figure = std::variant<XyChart, Heatmap, BarChart, BoxChart, ImageSheet>;

struct TableCell {
    std::string text;
    std::optional<double> number;  // To sort by. A column with numbers is aligned right.
    bool isQualified = false;      // Its text says what the number alone would hide, such as another origin.
};

enum class Emphasis { Normal, Best, Baseline, Problem };

struct TableRow {
    std::vector<TableCell> cells;
    Emphasis emphasis = Emphasis::Normal;
    std::optional<std::int64_t> id;  // Of the model or the build that the row shows.
};

struct TableHeader {
    std::string text;
    std::string explanation;  // For a tooltip.
};

struct TextTable {
    std::vector<TableHeader> headers;
    std::vector<TableRow> rows;
};

/// A headline number: "Latency", "4.1 µs", "66 cycles, simulated".
struct KeyFigure {
    std::string label;
    std::string value;
    std::string detail;
};

}  // namespace softsensor
