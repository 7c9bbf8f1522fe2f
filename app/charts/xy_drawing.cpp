#include <cmath>
#include <set>

#include "charts/chart_parts.h"

namespace softsensor {
namespace {

using Mark = ChartHeading::Mark;

/// Round numbers: 1, 2 and 5 in each decade, or only the decades where there are many.
class LogTicker : public QCPAxisTicker {
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double decades = std::log10(range.upper / range.lower);
        if (decades < 0.8) {
            return QCPAxisTicker::createTickVector(step, range);
        }
        QVector<double> ticks;
        const int stride = 1 + static_cast<int>(decades) / 7;
        for (auto power = static_cast<int>(std::floor(std::log10(range.lower))); power <= std::log10(range.upper);
             power += stride) {
            for (const double factor : decades < 2.5 ? QVector<double>{1, 2, 5} : QVector<double>{1}) {
                ticks.append(factor * std::pow(10, power));
            }
        }
        return ticks;
    }
};

/// QCustomPlot draws a line of width 1 a single device pixel wide, which is faint on a dense screen. Qt strokes a wider
/// one a hundred times more slowly, so this draws it several times, side by side.
class Graph : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

private:
    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const override {
        const double density = painter->deviceTransform().m11();
        const bool isHairline = painter->pen().widthF() == 1 && !painter->modes().testFlag(QCPPainter::pmVectorized);
        const QPen pen = painter->pen();
        QCPGraph::drawLinePlot(painter, lines);
        if (isHairline && density > 1.2) {
            for (const QPointF step : {QPointF(1, 0), QPointF(0, 1)}) {
                painter->save();
                painter->setPen(pen);
                painter->translate(step / density);
                QCPGraph::drawLinePlot(painter, lines);
                painter->restore();
            }
        }
    }
};

/// A crowd of points is thinned to one in each cell of a fine grid, which keeps every outlier.
QVector<QCPGraphData> pointsOf(const Series& series) {
    constexpr std::size_t kCrowd = 5000;
    constexpr double kGridCells = 200;
    const bool isThinned = series.hasPoints() && series.x.size() > kCrowd;
    const auto cellWidth = [isThinned](const std::vector<double>& values) {
        return isThinned ? (std::ranges::max(values) - std::ranges::min(values)) / kGridCells : 0;
    };
    const double width = cellWidth(series.x);
    const double height = cellWidth(series.y);
    std::set<std::pair<double, double>> taken;
    QVector<QCPGraphData> points;
    points.reserve(std::ssize(series.x));
    for (std::size_t index = 0; index < series.x.size(); ++index) {
        const QCPGraphData point(series.x[index], series.y[index]);
        if (!(width > 0 && height > 0) ||
            taken.emplace(std::floor(point.key / width), std::floor(point.value / height)).second) {
            points.append(point);
        }
    }
    return points;
}

void addSeries(QCustomPlot& plot, const Series& series, const QColor& colour, const ChartLook& look) {
    QCPGraph* graph = new Graph(plot.xAxis, plot.yAxis);  // The plot owns it.
    if (!series.hasPoints()) {
        // A copy of a million points would stall the window.
        const auto show = [graph, &series](const QCPRange& range) {
            graph->data()->set(pointsOf(visiblePart(series, range.lower, range.upper)), /*alreadySorted=*/true);
        };
        show({-HUGE_VAL, HUGE_VAL});
        QObject::connect(plot.xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), graph, show);
        const bool isBold = series.style != SeriesStyle::Reference && series.x.size() <= 600;
        graph->setPen(QPen(colour, isBold ? 1.6 : 1));
        return;
    }
    graph->data()->set(pointsOf(series));
    const auto dots = [graph](const QColor& fill, double size, const QPen& edge = Qt::NoPen) {
        graph->setScatterStyle({QCPScatterStyle::ssCircle, edge, QBrush(fill), size});
    };
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setPen(Qt::NoPen);
    graph->setAdaptiveSampling(false);
    if (series.style == SeriesStyle::Steps) {
        graph->setLineStyle(QCPGraph::lsStepLeft);
        graph->setPen(QPen(colour, 1.4));
        dots(colour, 6, QPen(colour));
    } else if (series.style == SeriesStyle::Landmarks) {
        dots(colour, 11, QPen(look.colours.surface));
    } else {
        dots(translucent(colour, series.style == SeriesStyle::Crowd ? 70 : 150), 4.5);
    }
}

void addBands(QCustomPlot& plot, const Bands& bands, const QColor& colour) {
    PaintedItem::add(plot, "grid", [&plot, &bands, colour](QPainter& painter) {
        const QRectF area = plot.axisRect()->rect();
        double paintedUpTo = area.left();
        for (const auto& [from, to] : bands.ranges) {
            const double left = std::max(paintedUpTo, plot.xAxis->coordToPixel(from));
            const double right = std::min(area.right(), plot.xAxis->coordToPixel(to));
            if (right > left) {
                paintedUpTo = std::max(right, left + 0.5);
                painter.fillRect(QRectF(left, area.top(), paintedUpTo - left, area.height()), colour);
            }
        }
    });
}

void paintLimits(QPainter& painter, const QCustomPlot& plot, const XyChart& chart, const ChartLook& look) {
    const QRectF area = plot.axisRect()->rect();
    painter.setClipRect(area);
    painter.setPen(QPen(look.colours.problem, 1.2, Qt::DashLine));
    if (chart.xLimit) {
        const double x = plot.xAxis->coordToPixel(chart.xLimit->value);
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    if (chart.yLimit) {
        const double y = plot.yAxis->coordToPixel(chart.yLimit->value);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
    }
}

void paintSelection(QPainter& painter, const QCustomPlot& plot, const XyChart& chart, const ChartLook& look) {
    painter.setClipRect(plot.axisRect()->rect());
    painter.setPen(QPen(look.colours.text, 1.2));
    painter.setBrush(Qt::NoBrush);
    const bool standsOut = std::ranges::any_of(chart.series, [&](const Series& series) {
        return series.style != SeriesStyle::Crowd && std::ranges::count(series.models, look.selectedModel) > 0;
    });
    for (const Series& series : chart.series) {
        if (standsOut && series.style == SeriesStyle::Crowd) {
            continue;
        }
        const double radius = series.style == SeriesStyle::Crowd ? 3 : series.style == SeriesStyle::Steps ? 5.5 : 7.5;
        for (std::size_t index = 0; index < series.models.size(); ++index) {
            if (series.models[index] == look.selectedModel) {
                painter.drawEllipse(
                    QPointF(plot.xAxis->coordToPixel(series.x[index]), plot.yAxis->coordToPixel(series.y[index])),
                    radius, radius);
            }
        }
    }
}

void fitAxis(QCPAxis& axis, bool isLogarithmic, const std::optional<Limit>& limit, double margin) {
    // A limit further out than this would squeeze the data into a corner.
    constexpr double kMostStretch = 30;
    if (isLogarithmic) {
        axis.setScaleType(QCPAxis::stLogarithmic);
        axis.setTicker(QSharedPointer<LogTicker>::create());
        axis.setRange(1, 10);
    }
    axis.rescale();
    if (QCPRange range = axis.range();
        limit && limit->value < kMostStretch * range.upper && limit->value > range.lower / kMostStretch) {
        range.expand(limit->value);
        axis.setRange(range);
    }
    axis.scaleRange(margin);
}

}  // namespace

void draw(QCustomPlot& plot, ChartHeading& heading, const XyChart& chart, const ChartLook& look) {
    styleAxis(*plot.xAxis, chart.xLabel, look);
    styleAxis(*plot.yAxis, chart.yLabel, look);
    QObject::connect(&plot, &QCustomPlot::afterLayout, &heading, [&plot, &chart] {
        const int room = plot.axisRect()->height() + plot.axisRect()->margins().top() * 3;
        plot.yAxis->setLabel(QFontMetrics(plot.yAxis->labelFont())
                                 .elidedText(QString::fromStdString(chart.yLabel), Qt::ElideMiddle, room));
    });
    QObject::connect(&plot, &QCustomPlot::beforeReplot, &heading, [&plot] {
        plot.yAxis->ticker()->setTickCount(std::clamp((plot.viewport().height() - 65) / 28, 1, 4));
    });
    std::size_t coloursUsed = 0;
    for (const Series& series : chart.series) {
        const bool isNeutral = series.style == SeriesStyle::Reference || series.style == SeriesStyle::Crowd;
        const QColor colour = series.style == SeriesStyle::Backdrop ? look.colours.series(1)
                              : isNeutral                           ? look.colours.mutedText
                                                                    : look.colours.series(coloursUsed++);
        addSeries(plot, series, colour, look);
        heading.addEntry(series.name, series.hasPoints() ? Mark::Dot : Mark::Line,
                         series.style == SeriesStyle::Crowd ? translucent(colour, 110) : colour);
    }
    std::size_t bandColour = 2;  // So the first band has one colour in every chart, whatever its series.
    for (const Bands& bands : chart.bands) {
        const QColor colour = look.colours.series(bandColour--);
        addBands(plot, bands, translucent(colour, 48));
        heading.addEntry(bands.name, Mark::Patch, translucent(colour, 110));
    }
    if (const std::optional<Limit>& limit = chart.xLimit ? chart.xLimit : chart.yLimit) {
        heading.addEntry(limit->name, Mark::Line, look.colours.problem);
    }
    PaintedItem::add(plot, "grid",
                     [&plot, &chart, look](QPainter& painter) { paintLimits(painter, plot, chart, look); });
    PaintedItem::add(plot, "main",
                     [&plot, &chart, look](QPainter& painter) { paintSelection(painter, plot, chart, look); });
    fitAxis(*plot.xAxis, chart.logX, chart.xLimit, std::ranges::any_of(chart.series, &Series::hasPoints) ? 1.06 : 1);
    fitAxis(*plot.yAxis, chart.logY, chart.yLimit, 1.1);
    plot.yAxis->ticker()->setTickCount(4);
}

}  // namespace softsensor
