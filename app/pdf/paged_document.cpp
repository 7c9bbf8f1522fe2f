#include "pdf/paged_document.h"

#include <QPainter>
#include <span>

namespace softsensor {
namespace {

constexpr double kMargin = 58;
constexpr double kTextWidth = PagedDocument::kPagePixels.width() - 2 * kMargin;
constexpr double kTextBottom = PagedDocument::kPagePixels.height() - 72;

/// Of the first strip and all that must share its page.
double heightKeptTogether(std::span<const Strip> strips) {
    double height = 0;
    for (const Strip& strip : strips) {
        height += strip.spaceAbove + strip.height;
        if (!strip.staysWithNext) {
            break;
        }
    }
    return height;
}

}  // namespace

PagedDocument::PagedDocument(Document document)
    : document_(std::move(document)), strips_(layOutBlocks(document_, kTextWidth)) {
    double top = kMargin;
    const auto place = [&](const Strip& strip) {
        top += pages_.back().empty() ? 0 : strip.spaceAbove;
        pages_.back().push_back({&strip, top});
        top += strip.height;
    };
    for (std::span<const Strip> rest = strips_; !rest.empty(); rest = rest.subspan(1)) {
        const Strip& strip = rest.front();
        if (pages_.empty() || strip.startsPage || top + heightKeptTogether(rest) > kTextBottom) {
            pages_.emplace_back();
            top = kMargin;
            if (strip.continued) {
                place(*strip.continued);
            }
        }
        place(strip);
    }
}

void PagedDocument::paintPage(Canvas& canvas, int page) const {
    QPainter& painter = canvas.painter();
    for (const PlacedStrip& placed : pages_.at(page)) {
        painter.save();
        painter.translate(kMargin, placed.top);
        placed.strip->paint(canvas);
        painter.restore();
    }
    const QRectF footer(kMargin, kTextBottom + 20, kTextWidth, 24);
    painter.fillRect(QRectF(footer.topLeft(), QSizeF(kTextWidth, 0.7)), Colours::light().border);
    painter.setFont(scalableFont(10));
    painter.setPen(Colours::light().mutedText);
    painter.drawText(footer, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(QString::fromStdString(document_.footer), Qt::ElideRight,
                                                      static_cast<int>(kTextWidth) - 90));
    painter.drawText(footer, Qt::AlignVCenter | Qt::AlignRight,
                     QString("Page %1 of %2").arg(page + 1).arg(pageCount()));
}

std::string PagedDocument::pdf() const {
    return renderPdf(QString::fromStdString(document_.title), kPagePixels, pageCount(),
                     [this](Canvas& canvas, int page) { paintPage(canvas, page); });
}

}  // namespace softsensor
