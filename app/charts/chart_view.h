#pragma once

#include <QWidget>

#include "charts/figure_drawing.h"

namespace softsensor {

/// A figure on screen. The wheel zooms, a drag pans, and a double click shows everything again.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    void setFigure(Figure figure, std::optional<std::int64_t> selectedModel = {});
    const Figure& figure() const { return figure_; }
    /// Keeps the zoom.
    void selectModel(std::optional<std::int64_t> model);
    /// From now on, both show the same range of x.
    void linkTo(ChartView& other);
    /// It lies over the bottom right corner.
    void setCornerWidget(QWidget* widget);
    /// Undoes any zoom.
    void redraw();

    /// At twice the size on screen, for slides.
    QImage image() const;
    std::string pdf() const;

signals:
    void modelClicked(std::int64_t model);

private:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void clickAt(QPointF position);

    Figure figure_;
    std::optional<std::int64_t> selectedModel_;
    QCustomPlot* plot_;
};

}  // namespace softsensor
