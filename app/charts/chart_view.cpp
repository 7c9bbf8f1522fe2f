#include "charts/chart_view.h"

#include <QGridLayout>

#include <qcustomplot.h>

namespace softsensor {
namespace {

std::optional<std::int64_t> modelAt(const QCustomPlot& plot, const Heatmap& map, QPointF position) {
    const auto column = std::lround(plot.xAxis->pixelToCoord(position.x()));
    const auto row = std::lround(plot.yAxis->pixelToCoord(position.y()));
    const auto cell = std::ranges::find_if(map.cells, [&](const HeatmapCell& candidate) {
        return std::cmp_equal(candidate.column, column) && std::cmp_equal(candidate.row, row);
    });
    return cell != map.cells.end() ? cell->model : std::nullopt;
}

std::optional<std::int64_t> modelAt(const QCustomPlot& plot, const XyChart& chart, QPointF position) {
    double nearest = 9;
    std::optional<std::int64_t> model;
    for (const Series& series : chart.series) {
        for (std::size_t index = 0; index < series.models.size(); ++index) {
            const QPointF point(plot.xAxis->coordToPixel(series.x[index]), plot.yAxis->coordToPixel(series.y[index]));
            if (const double distance = QLineF(point, position).length(); distance <= nearest) {
                nearest = distance;
                model = series.models[index];
            }
        }
    }
    return model;
}

}  // namespace

ChartView::ChartView(const QString& name) : plot_(new QCustomPlot) {
    setObjectName(name);
    setMinimumSize(160, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // QCustomPlot would keep the right click from our menu, and the wheel from the page.
    plot_->setAttribute(Qt::WA_NoMousePropagation, false);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_, 0, 0);
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, &ChartView::redraw);
    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        if (event->button() == Qt::LeftButton) {
            clickAt(event->position());
        }
    });
    plot_->installEventFilter(this);
    redraw();
}

void ChartView::setFigure(Figure figure, std::optional<std::int64_t> selectedModel) {
    figure_ = std::move(figure);
    selectedModel_ = selectedModel;
    redraw();
}

void ChartView::selectModel(std::optional<std::int64_t> model) {
    if (std::exchange(selectedModel_, model) != model) {
        const std::pair zoom(plot_->xAxis->range(), plot_->yAxis->range());
        redraw();
        plot_->xAxis->setRange(zoom.first);
        plot_->yAxis->setRange(zoom.second);
    }
}

void ChartView::linkTo(ChartView& other) {
    for (const auto& [leader, follower] : {std::pair(plot_, other.plot_), std::pair(other.plot_, plot_)}) {
        connect(leader->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), follower,
                [plot = follower](const QCPRange& range) {
                    plot->xAxis->setRange(range);
                    plot->replot(QCustomPlot::rpQueuedReplot);
                });
        // A shared margin keeps the same x in line in both.
        leader->axisRect()->setAutoMargins(QCP::msTop | QCP::msRight | QCP::msBottom);
        leader->axisRect()->setMargins({72, 0, 0, 0});
    }
}

void ChartView::setCornerWidget(QWidget* widget) {
    qobject_cast<QGridLayout*>(layout())->addWidget(widget, 0, 0, Qt::AlignBottom | Qt::AlignRight);
}

QImage ChartView::image() const {
    return plot_->toPixmap(0, 0, 2).toImage();
}

std::string ChartView::pdf() const {
    return renderPdf({}, size(), 1, [this](Canvas& canvas, int) { canvas.draw(figure_, rect()); });
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        redraw();
    }
}

bool ChartView::eventFilter(QObject*, QEvent* event) {
    // A chart that does not zoom leaves the wheel to the page around it.
    const bool isIdleWheel = event->type() == QEvent::Wheel && !std::holds_alternative<XyChart>(figure_);
    if (isIdleWheel) {
        event->ignore();
    }
    return isIdleWheel;
}

void ChartView::redraw() {
    drawFigure(*plot_, figure_, {.colours = Colours::current(), .fontPixels = 12, .selectedModel = selectedModel_});
    const auto* chart = std::get_if<XyChart>(&figure_);
    plot_->setInteractions(chart != nullptr ? QCP::iRangeDrag | QCP::iRangeZoom : QCP::Interactions());
    const bool isScatter = chart != nullptr && std::ranges::any_of(chart->series, &Series::hasPoints);
    const Qt::Orientations directions = isScatter ? Qt::Horizontal | Qt::Vertical : Qt::Horizontal;
    plot_->axisRect()->setRangeDrag(directions);
    plot_->axisRect()->setRangeZoom(directions);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::clickAt(QPointF position) {
    const auto* map = std::get_if<Heatmap>(&figure_);
    const auto* chart = std::get_if<XyChart>(&figure_);
    const std::optional<std::int64_t> model = map != nullptr     ? modelAt(*plot_, *map, position)
                                              : chart != nullptr ? modelAt(*plot_, *chart, position)
                                                                 : std::nullopt;
    if (model) {
        emit modelClicked(*model);
    }
}

}  // namespace softsensor
