#pragma once
// The one place where a figure becomes a picture, for the screen and for paper.

#include <functional>
#include <memory>

#include "charts/chart_style.h"
#include "report/figure.h"

class QCPPainter;
class QCustomPlot;
class QPaintDevice;
class QPainter;
class QRect;

namespace softsensor {

struct ChartLook {
    Colours colours = Colours::light();
    int fontPixels = 10;
    std::optional<std::int64_t> selectedModel;  // Its heatmap cell gets a frame, and its points get rings.
};

/// Replaces whatever the plot shows. The plot refers to `figure` until the next call.
void drawFigure(QCustomPlot& plot, const Figure& figure, const ChartLook& look);

/// The height at which a figure of this width reads well on paper.
int naturalHeight(const Figure& figure, int width);

/// A painter that can draw figures too, as vectors and in the colours for paper. For the GUI thread only.
class Canvas {
public:
    explicit Canvas(QPaintDevice& device);
    ~Canvas();

    QPainter& painter();
    void draw(const Figure& figure, const QRect& area);

private:
    std::unique_ptr<QCPPainter> painter_;
};

/// The bytes of a PDF whose pages measure `pixels`, at 96 to the inch.
std::string renderPdf(const QString& title, QSize pixels, int pageCount,
                      const std::function<void(Canvas&, int page)>& paintPage);

}  // namespace softsensor
