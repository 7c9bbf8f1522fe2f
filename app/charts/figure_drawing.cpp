#include "charts/figure_drawing.h"

#include <QBuffer>
#include <QPdfWriter>
#include <cmath>
#include <set>

#include "charts/chart_parts.h"

namespace softsensor {
namespace {

using Mark = ChartHeading::Mark;

constexpr int kLongestCategoryPixels = 190;

/// Category n is centred on coordinate n.
void showCategories(QCPAxis& axis, const std::vector<std::string>& names) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const QFontMetrics metrics(axis.tickLabelFont());
    double position = 0;
    for (const std::string& name : names) {
        QStringList lines = QString::fromStdString(name).split('\n');
        for (QString& line : lines) {
            line = metrics.elidedText(line, Qt::ElideMiddle, kLongestCategoryPixels);
        }
        ticker->addTick(position++, lines.join('\n'));
    }
    axis.setTicker(ticker);
    axis.setRange(-0.5, std::max(position, 1.0) - 0.5);
    axis.grid()->setVisible(false);
}

QRectF pixelsOf(const QCustomPlot& plot, QPointF corner, QPointF opposite) {
    return QRectF(QPointF(plot.xAxis->coordToPixel(corner.x()), plot.yAxis->coordToPixel(corner.y())),
                  QPointF(plot.xAxis->coordToPixel(opposite.x()), plot.yAxis->coordToPixel(opposite.y())))
        .normalized();
}

QColor inkOn(const QColor& fill) {
    return qGray(fill.rgb()) < 135 ? Colours::light().surface : Colours::light().text;
}

/// The second y axis numbers the scale, and stands just to the right of it.
void addColourScale(QCustomPlot& plot, const Heatmap& map, const ChartLook& look) {
    constexpr int kGap = 8;
    constexpr int kWidth = 9;
    constexpr int kSteps = 32;
    QCPAxis& axis = *plot.yAxis2;
    styleAxis(axis, map.valueLabel, look);
    const double padding = map.highest > map.lowest ? 0 : std::abs(map.lowest) / 10;
    axis.setRange(map.lowest - padding, map.highest + padding);
    axis.ticker()->setTickCount(3);
    axis.grid()->setVisible(false);
    axis.setBasePen(Qt::NoPen);
    axis.setOffset(kGap + kWidth);
    axis.setTickLabelPadding(4);
    PaintedItem::add(plot, "main", [&plot](QPainter& painter) {
        const QRectF area = plot.axisRect()->rect();
        // Each step lies on top of the longer one before it, so that no seam shows.
        for (int step = 0; step < kSteps; ++step) {
            painter.fillRect(QRectF(area.right() + kGap, area.top(), kWidth, area.height() * (kSteps - step) / kSteps),
                             heatColour(step / (kSteps - 1.0)));
        }
    });
}

void paintCells(QPainter& painter, const QCustomPlot& plot, const Heatmap& map, const ChartLook& look) {
    const auto areaOf = [&plot](std::size_t column, std::size_t row) {
        const QPointF centre(static_cast<double>(column), static_cast<double>(row));
        return pixelsOf(plot, centre - QPointF(0.5, 0.5), centre + QPointF(0.5, 0.5)).adjusted(1, 1, -1, -1);
    };
    painter.setFont(scalableFont(look.fontPixels, QFont::Medium));
    std::set<std::pair<std::size_t, std::size_t>> filled;
    for (const HeatmapCell& cell : map.cells) {
        filled.emplace(cell.column, cell.row);
        const QRectF area = areaOf(cell.column, cell.row);
        const QCPRange scale = plot.yAxis2->range();
        const QColor fill = heatColour((cell.value.value - scale.lower) / scale.size());

        painter.fillRect(area, fill);
        painter.setPen(QPen(inkOn(fill), 1.5));
        const QString text = QString::fromStdString(cell.value.text);
        if (painter.fontMetrics().horizontalAdvance(text) <= area.width() && area.height() >= look.fontPixels) {
            painter.drawText(area, Qt::AlignCenter, text);
        }
        if (cell.model && cell.model == look.selectedModel) {
            painter.drawRoundedRect(area.adjusted(2.5, 2.5, -2.5, -2.5), 2, 2);
        }
    }
    painter.setPen(look.colours.border);
    for (std::size_t row = 0; row < map.rows.size(); ++row) {
        for (std::size_t column = 0; column < map.columns.size(); ++column) {
            if (!filled.contains({column, row})) {
                const QRectF area = areaOf(column, row).adjusted(0.5, 0.5, -0.5, -0.5);
                painter.drawRect(area);
                painter.drawLine(QLineF(area.bottomLeft(), area.topRight()));
            }
        }
    }
}

void draw(QCustomPlot& plot, ChartHeading&, const Heatmap& map, const ChartLook& look) {
    styleAxis(*plot.xAxis, map.xLabel, look);
    styleAxis(*plot.yAxis, map.yLabel, look);
    showCategories(*plot.xAxis, map.columns);
    showCategories(*plot.yAxis, map.rows);
    plot.xAxis->setBasePen(Qt::NoPen);
    plot.yAxis->setBasePen(Qt::NoPen);
    plot.yAxis->setRangeReversed(true);
    if (!map.cells.empty()) {
        addColourScale(plot, map, look);
    }
    PaintedItem::add(plot, "main", [&plot, &map, look](QPainter& painter) { paintCells(painter, plot, map, look); });
}

/// The label follows its bar where there is room before `limit`, and else lies inside it.
void paintBar(QPainter& painter, const QRectF& bar, const QString& text, const QColor& fill, double limit,
              const Colours& colours) {
    constexpr double kPadding = 5;
    painter.fillRect(bar, fill);
    const double width = painter.fontMetrics().horizontalAdvance(text) + 2 * kPadding;
    const bool isInside = bar.right() + width > limit && width <= bar.width();
    painter.setPen(isInside ? inkOn(fill) : colours.text);
    painter.drawText(QRectF(bar.right() - (isInside ? width : 0), bar.top(), width, bar.height()),
                     Qt::AlignCenter | Qt::TextDontClip, text);
}

void paintBars(QPainter& painter, const QCustomPlot& plot, const BarChart& chart, const ChartLook& look) {
    const QRectF area = plot.axisRect()->rect();
    const double limitX = chart.limit ? plot.xAxis->coordToPixel(*chart.limit) : area.right();
    const auto seriesCount = static_cast<double>(chart.series.size());
    const double pitch =
        std::min(0.8 * area.height() / plot.yAxis->range().size() / seriesCount, 2.2 * look.fontPixels);
    painter.setFont(scalableFont(std::clamp(static_cast<int>(pitch), 7, look.fontPixels)));
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
        double category = 0;
        for (const std::optional<LabelledValue>& bar : chart.series[series].bars) {
            const double top =
                plot.yAxis->coordToPixel(category++) + (static_cast<double>(series) - seriesCount / 2) * pitch;
            const double end = bar ? plot.xAxis->coordToPixel(bar->value) : area.left();
            paintBar(painter, QRectF(area.left(), top + 1, end - area.left(), pitch - 2),
                     bar ? QString::fromStdString(bar->text) : QStringLiteral("–"), look.colours.series(series),
                     end <= limitX ? limitX : area.right(), look.colours);
        }
    }
    if (chart.limit) {
        painter.setPen(QPen(look.colours.problem, 1.6));
        painter.drawLine(QLineF(limitX, area.top(), limitX, area.bottom()));
    }
}

/// The bars lie on their side, so that long names and labels cannot collide.
void draw(QCustomPlot& plot, ChartHeading& heading, const BarChart& chart, const ChartLook& look) {
    styleAxis(*plot.xAxis, chart.valueLabel, look);
    styleAxis(*plot.yAxis, {}, look);
    showCategories(*plot.yAxis, chart.categories);
    plot.yAxis->setRangeReversed(true);
    double longest = 0;
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
        heading.addEntry(chart.series[series].name, Mark::Patch, look.colours.series(series));
        for (const std::optional<LabelledValue>& bar : chart.series[series].bars) {
            longest = std::max(longest, bar ? bar->value : 0);
        }
    }
    if (chart.limit) {
        heading.addEntry(chart.limitName, Mark::Line, look.colours.problem);
    }
    plot.xAxis->ticker()->setTickCount(4);
    plot.xAxis->setRange(0, 1.06 * std::max(longest, chart.limit.value_or(0)));
    PaintedItem::add(plot, "main", [&plot, &chart, look](QPainter& painter) { paintBars(painter, plot, chart, look); });
}

void paintBox(QPainter& painter, const QCustomPlot& plot, const Box& box, double centre, double width,
              const QColor& colour) {
    const auto heightOf = [&plot](double value) { return plot.yAxis->coordToPixel(value); };
    const auto level = [&](double value, double length) {
        painter.drawLine(QLineF(centre - length / 2, heightOf(value), centre + length / 2, heightOf(value)));
    };
    painter.setPen(QPen(colour, 1));
    painter.setBrush(translucent(colour, 60));
    painter.drawLine(QLineF(centre, heightOf(box.lowest), centre, heightOf(box.lower)));
    painter.drawLine(QLineF(centre, heightOf(box.upper), centre, heightOf(box.highest)));
    painter.drawRect(QRectF(centre - width / 2, heightOf(box.upper), width, heightOf(box.lower) - heightOf(box.upper)));
    level(box.lowest, width / 2);
    level(box.highest, width / 2);
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap));
    level(box.median, width);
}

void paintBoxes(QPainter& painter, const QCustomPlot& plot, const BoxChart& chart, const ChartLook& look) {
    const auto seriesCount = static_cast<double>(chart.series.size());
    const double pitch = std::min(0.8 * plot.axisRect()->width() / plot.xAxis->range().size() / seriesCount, 44.0);
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
        const double offset = (static_cast<double>(series) - (seriesCount - 1) / 2) * pitch;
        double category = 0;
        for (const std::optional<Box>& box : chart.series[series].boxes) {
            const double centre = plot.xAxis->coordToPixel(category++) + offset;
            if (box) {
                paintBox(painter, plot, *box, centre, 0.75 * pitch, look.colours.series(series));
            }
        }
    }
}

void draw(QCustomPlot& plot, ChartHeading& heading, const BoxChart& chart, const ChartLook& look) {
    styleAxis(*plot.xAxis, chart.categoryLabel, look);
    styleAxis(*plot.yAxis, chart.valueLabel, look);
    showCategories(*plot.xAxis, chart.categories);
    QCPRange range(0, 0);
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
        heading.addEntry(chart.series[series].name, Mark::Patch, look.colours.series(series));
        for (const std::optional<Box>& box : chart.series[series].boxes) {
            range.expand(box ? QCPRange(box->lowest, box->highest) : range);
        }
    }
    plot.yAxis->ticker()->setTickCount(4);
    plot.yAxis->setRange(1.06 * range.lower, 1.06 * range.upper);
    PaintedItem::add(plot, "main",
                     [&plot, &chart, look](QPainter& painter) { paintBoxes(painter, plot, chart, look); });
}

/// As many to a line as lets them all be largest.
void draw(QCustomPlot& plot, ChartHeading&, const ImageSheet& sheet, const ChartLook&) {
    plot.xAxis->setVisible(false);
    plot.yAxis->setVisible(false);
    PaintedItem::add(plot, "main", [&plot, &sheet](QPainter& painter) {
        const QRectF area = plot.axisRect()->rect();
        const int count = static_cast<int>(sheet.images.size());
        int across = 1;
        double zoom = 0;
        for (int tried = 1; tried <= count; ++tried) {
            const int down = (count + tried - 1) / tried;
            if (const double fits = std::min(area.width() / tried / sheet.width, area.height() / down / sheet.height);
                fits > zoom) {
                zoom = fits;
                across = tried;
            }
        }
        const QSizeF cell = QSizeF(sheet.width, sheet.height) * zoom;
        for (int index = 0; index < count; ++index) {
            const int line = index / across;
            const QImage image(reinterpret_cast<const uchar*>(sheet.images[index].data()), sheet.width, sheet.height,
                               sheet.width, QImage::Format_Grayscale8);
            const QPointF corner = area.topLeft() + QPointF(index % across * cell.width(), line * cell.height());
            painter.drawImage(QRectF(corner, cell).adjusted(0, 0, -3, -3), image);
        }
    });
}

}  // namespace

void drawFigure(QCustomPlot& plot, const Figure& figure, const ChartLook& look) {
    plot.clearPlottables();
    plot.clearItems();
    plot.setLocale(QLocale::c());
    plot.setBackground(look.colours.surface);
    plot.setPlottingHint(QCP::phFastPolylines);
    plot.setPlottingHint(QCP::phCacheLabels, false);
    plot.yAxis2->setVisible(false);
    plot.axisRect()->setMinimumMargins({4, 8, 14, 4});
    plot.axisRect()->setMinimumSize(10, 10);
    QCPLayoutGrid& layout = *plot.plotLayout();
    if (layout.rowCount() == 1) {
        layout.insertRow(0);
        layout.setRowSpacing(0);
    } else {
        layout.removeAt(0);
    }
    std::visit(
        [&](const auto& chart) {
            auto* heading = new ChartHeading(plot, chart.title, look);
            layout.addElement(0, 0, heading);
            draw(plot, *heading, chart, look);
        },
        figure);
}

int naturalHeight(const Figure& figure, int width) {
    if (const auto* map = std::get_if<Heatmap>(&figure)) {
        return 70 + std::clamp((map->rows.size() > 8 ? 16 : 28) * static_cast<int>(map->rows.size()), 90, 600);
    }
    if (const auto* chart = std::get_if<BarChart>(&figure)) {
        const auto bars = static_cast<int>(chart->series.size());
        const bool hasTwoLines = std::ranges::any_of(
            chart->categories, [](const std::string& name) { return name.find('\n') != std::string::npos; });
        const int pitch = std::max(16 * bars + (bars > 1 ? 12 : 2), hasTwoLines ? 30 : 0);
        return std::min(80 + static_cast<int>(chart->categories.size()) * pitch, 880);
    }
    const auto* chart = std::get_if<XyChart>(&figure);
    if (chart != nullptr && chart->logX) {
        return 280;
    }
    return width > 500 && chart != nullptr ? 170 : 225;
}

Canvas::Canvas(QPaintDevice& device) : painter_(std::make_unique<QCPPainter>(&device)) {
    painter_->setMode(QCPPainter::pmVectorized);
    painter_->setMode(QCPPainter::pmNonCosmetic);
    painter_->setRenderHint(QPainter::Antialiasing);
}

Canvas::~Canvas() = default;

QPainter& Canvas::painter() {
    return *painter_;
}

void Canvas::draw(const Figure& figure, const QRect& area) {
    QCustomPlot plot;
    drawFigure(plot, figure, {});
    plot.setAntialiasedElements(QCP::aeAll);
    painter_->save();
    painter_->translate(area.topLeft());
    plot.toPainter(painter_.get(), area.width(), area.height());
    painter_->restore();
}

std::string renderPdf(const QString& title, QSize pixels, int pageCount,
                      const std::function<void(Canvas&, int page)>& paintPage) {
    constexpr int kPixelsPerInch = 96;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(title);
    writer.setCreator("SoftSensor Studio");
    writer.setResolution(kPixelsPerInch);
    writer.setPageSize(QPageSize(QSizeF(pixels) / kPixelsPerInch, QPageSize::Inch));
    writer.setPageMargins({});
    {
        Canvas canvas(writer);
        for (int page = 0; page < pageCount; ++page) {
            if (page > 0) {
                writer.newPage();
            }
            paintPage(canvas, page);
        }
    }
    return bytes.data().toStdString();
}

}  // namespace softsensor
