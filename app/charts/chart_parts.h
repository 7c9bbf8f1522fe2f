#pragma once
// What our charts add to QCustomPlot. Only the files that draw them include this.

#include <functional>

#include <qcustomplot.h>

#include "charts/figure_drawing.h"

namespace softsensor {

/// Shapes and text that are placed anew at each replot. Unlike a QCPColorMap, they stay vectors in a PDF.
class PaintedItem : public QCPAbstractItem {
public:
    /// The plot owns the item.
    static void add(QCustomPlot& plot, const QString& layerName, std::function<void(QPainter&)> paint) {
        auto* item = new PaintedItem(plot, std::move(paint));
        item->setClipToAxisRect(false);
        item->setLayer(layerName);
    }

    double selectTest(const QPointF&, bool, QVariant*) const override { return -1; }

private:
    PaintedItem(QCustomPlot& plot, std::function<void(QPainter&)> paint)
        : QCPAbstractItem(&plot), paint_(std::move(paint)) {}
    void draw(QCPPainter* painter) override { paint_(*painter); }

    std::function<void(QPainter&)> paint_;
};

/// A title and a legend above the axes. The legend wraps, so it neither covers data nor leaves the chart.
class ChartHeading : public QCPLayoutElement {
public:
    enum class Mark { Line, Dot, Patch };

    ChartHeading(QCustomPlot& plot, const std::string& title, const ChartLook& look)
        : QCPLayoutElement(&plot),
          title_(QString::fromStdString(title)),
          colours_(look.colours),
          titleFont_(scalableFont(look.fontPixels + 1, QFont::DemiBold)),
          font_(scalableFont(look.fontPixels)),
          lineHeight_(look.fontPixels + 7) {}

    void addEntry(const std::string& name, Mark mark, const QColor& colour) {
        if (!name.empty()) {
            entries_.push_back({QString::fromStdString(name), mark, colour});
        }
    }

    QSize minimumOuterSizeHint() const override {
        const std::vector<QPointF> places = placeEntries();
        return {0, (places.empty() ? 0 : qRound(places.back().y())) + lineHeight_ + 2};
    }
    QSize maximumOuterSizeHint() const override { return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()}; }

private:
    struct Entry {
        QString name;
        Mark mark;
        QColor colour;
    };
    static constexpr int kIndent = 4;
    static constexpr int kMarkWidth = 18;
    static constexpr int kGap = 14;

    double usableWidth() const { return mParentPlot->viewport().width() - 2 * kIndent; }
    double widthOf(const Entry& entry) const { return kMarkWidth + QFontMetricsF(font_).horizontalAdvance(entry.name); }

    /// Beside the title if all of them fit there, else below it.
    std::vector<QPointF> placeEntries() const {
        double total = 0;
        for (const Entry& entry : entries_) {
            total += widthOf(entry) + kGap;
        }
        const bool fitsBeside = QFontMetricsF(titleFont_).horizontalAdvance(title_) + kGap + total <= usableWidth();
        QPointF next = fitsBeside ? QPointF(usableWidth() - total + kGap / 2.0, 0) : QPointF(0, lineHeight_);
        std::vector<QPointF> places;
        for (const Entry& entry : entries_) {
            if (next.x() > 0 && next.x() + widthOf(entry) > usableWidth()) {
                next = {0, next.y() + lineHeight_};
            }
            places.push_back(next);
            next.rx() += widthOf(entry) + kGap;
        }
        return places;
    }

    void drawLabel(QPainter& painter, QPointF at, const QString& text, const QFont& font, const QColor& colour) const {
        const double room = usableWidth() - at.x() + 1;
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(QRectF(at, QSizeF(room, lineHeight_)), Qt::AlignVCenter | Qt::TextSingleLine,
                         QFontMetricsF(font).elidedText(text, Qt::ElideRight, room));
    }

    void draw(QCPPainter* painter) override {
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(kIndent, mOuterRect.top());
        drawLabel(*painter, {}, title_, titleFont_, colours_.text);
        const std::vector<QPointF> places = placeEntries();
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            const Entry& entry = entries_[index];
            const QSizeF size = std::array{QSizeF(13, 2), QSizeF(6, 6), QSizeF(10, 10)}.at(std::size_t(entry.mark));
            QRectF mark({}, size);
            mark.moveCenter(places[index] + QPointF(7, lineHeight_ / 2.0));
            const double radius = entry.mark == Mark::Dot ? 3 : 1;
            painter->setPen(Qt::NoPen);
            painter->setBrush(entry.colour);
            painter->drawRoundedRect(mark, radius, radius);
            drawLabel(*painter, places[index] + QPointF(kMarkWidth, 0), entry.name, font_, colours_.mutedText);
        }
    }

    QString title_;
    Colours colours_;
    QFont titleFont_;
    QFont font_;
    int lineHeight_;
    std::vector<Entry> entries_;
};

inline QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

inline void styleAxis(QCPAxis& axis, const std::string& label, const ChartLook& look) {
    axis.setVisible(true);
    axis.setScaleType(QCPAxis::stLinear);
    axis.setTicker(QSharedPointer<QCPAxisTicker>::create());
    axis.setRangeReversed(false);
    axis.setRange(0, 1);
    axis.setNumberFormat("g");
    axis.setNumberPrecision(7);
    axis.setLabel(QString::fromStdString(label));
    axis.setLabelFont(scalableFont(look.fontPixels));
    axis.setLabelColor(look.colours.mutedText);
    axis.setLabelPadding(3);
    axis.setTickLabelFont(scalableFont(look.fontPixels));
    axis.setTickLabelColor(look.colours.mutedText);
    axis.setBasePen(QPen(look.colours.border));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QPen(look.colours.tint(look.colours.mutedText), 1));
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.grid()->setVisible(true);
}

// xy_drawing.cpp
void draw(QCustomPlot& plot, ChartHeading& heading, const XyChart& chart, const ChartLook& look);

}  // namespace softsensor
