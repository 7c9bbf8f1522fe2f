#include "pdf/block_layout.h"

#include <QPainter>
#include <QTextLayout>
#include <algorithm>
#include <numeric>

namespace softsensor {
namespace {

constexpr double kCellPaddingX = 4;
constexpr double kCellPaddingY = 4;

/// Plain text that wraps within a width.
struct TextBox {
    std::string text;
    QFont font;
    QColor colour;
    QPointF corner;
    double width = 0;
    Qt::Alignment alignment = Qt::AlignLeft;

    /// Returns the y of its lower edge. Without a painter it only measures.
    double flow(QPainter* painter = nullptr) const {
        QTextLayout layout(QString::fromStdString(text).replace('\n', QChar::LineSeparator), font);
        QTextOption option(alignment);
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        option.setUseDesignMetrics(true);
        layout.setTextOption(option);
        const double lineHeight = 1.38 * font.pixelSize();
        double height = 0;
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            line.setPosition({0, height + (lineHeight - line.height()) / 2});
            height += lineHeight;
        }
        layout.endLayout();
        if (painter != nullptr) {
            painter->setPen(colour);
            layout.draw(painter, corner);
        }
        return corner.y() + height;
    }
};

using Backdrop = std::function<void(QPainter&, double height)>;

Strip stripOf(std::vector<TextBox> boxes, double spaceAbove, double paddingBelow = 0, Backdrop backdrop = {}) {
    double height = 0;
    for (const TextBox& box : boxes) {
        height = std::max(height, box.flow() + paddingBelow);
    }
    return {.height = height,
            .spaceAbove = spaceAbove,
            .paint = [boxes = std::move(boxes), backdrop = std::move(backdrop), height](Canvas& canvas) {
                if (backdrop) {
                    backdrop(canvas.painter(), height);
                }
                for (const TextBox& box : boxes) {
                    box.flow(&canvas.painter());
                }
            }};
}

double sum(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end());
}

int fontPixelsOf(const TextTable& table) {
    return table.headers.size() > 10 ? 9 : 10;
}

/// Room goes first to whole words, then to whole cells, then to whole headers.
std::vector<double> columnWidths(const TextTable& table, double width) {
    const QFontMetricsF metrics(scalableFont(fontPixelsOf(table), QFont::DemiBold));
    const auto padded = [&](const QString& text) { return metrics.horizontalAdvance(text) + 2 * kCellPaddingX + 1; };
    const std::size_t count = table.headers.size();
    std::vector<double> words(count);
    std::vector<double> cells(count);
    std::vector<double> headers(count);
    for (std::size_t column = 0; column < count; ++column) {
        const auto measure = [&](const std::string& text) {
            const QString whole = QString::fromStdString(text);
            for (const QString& word : whole.split(' ')) {
                words[column] = std::max(words[column], std::min(padded(word), width / 5));
            }
            return std::min(padded(whole), width);
        };
        headers[column] = measure(table.headers[column].text);
        for (const TableRow& row : table.rows) {
            cells[column] = std::max(cells[column], column < row.cells.size() ? measure(row.cells[column].text) : 0);
        }
        cells[column] = std::max(cells[column], words[column]);
        headers[column] = std::max(headers[column], cells[column]);
    }
    std::vector<double> widths(count);
    for (const std::vector<double>& wanted : {words, cells, headers}) {
        const double missing = sum(wanted) - sum(widths);
        const double granted = missing > 0 ? std::min(1.0, (width - sum(widths)) / missing) : 0;
        for (std::size_t column = 0; column < count; ++column) {
            widths[column] += granted * (wanted[column] - widths[column]);
        }
    }
    constexpr double kMostStretch = 1.6;
    const double stretch = std::min(width / sum(widths), kMostStretch);
    for (double& each : widths) {
        each *= stretch;
    }
    return widths;
}

class BlockLayout {
public:
    explicit BlockLayout(double width) : width_(width) {}

    std::vector<Strip> take() { return std::move(strips_); }

    void addTitle(const Document& document) {
        const TextBox title{document.title, scalableFont(26, QFont::Bold), colours_.text, {}, width_};
        const TextBox subtitle{document.subtitle, scalableFont(13), colours_.mutedText, {0, title.flow()}, width_};
        append(stripOf({title, subtitle}, 0, 14,
                       [colour = colours_.accent, width = width_](QPainter& painter, double height) {
                           painter.fillRect(QRectF(0, height - 2, width, 2), colour);
                       }));
    }

    void add(const Heading& heading) {
        append(stripOf({{heading.text, scalableFont(16, QFont::DemiBold), colours_.text, {}, width_}}, 18))
            .staysWithNext = true;
    }

    void add(const Paragraph& paragraph) {
        const bool followsHeading = strips_.back().staysWithNext;
        append(stripOf({{paragraph.text,
                         scalableFont(paragraph.isFootnote ? 10 : 12),
                         paragraph.isFootnote ? colours_.mutedText : colours_.text,
                         {},
                         width_}},
                       9))
            .staysWithNext = followsHeading && paragraph.isFootnote;
    }

    void add(const BulletList& list) {
        constexpr double kIndent = 16;
        for (const std::string& item : list.items) {
            append(stripOf({{"•", scalableFont(12), colours_.accent, {3, 0}, kIndent},
                            {item, scalableFont(12), colours_.text, {kIndent, 0}, width_ - kIndent}},
                           &item == &list.items.front() ? 9 : 4));
        }
    }

    void add(const KeyFigureRow& row) {
        constexpr double kGap = 10;
        constexpr double kPadding = 11;
        const double pitch = (width_ + kGap) / static_cast<double>(std::max<std::size_t>(row.figures.size(), 1));
        std::vector<TextBox> boxes;
        std::vector<double> lefts;
        for (const KeyFigure& figure : row.figures) {
            lefts.push_back(pitch * static_cast<double>(lefts.size()));
            double top = kPadding - 3;
            for (TextBox box : {TextBox{figure.label, scalableFont(10, QFont::Medium), colours_.mutedText},
                                TextBox{figure.value, scalableFont(19, QFont::DemiBold), colours_.text},
                                TextBox{figure.detail, scalableFont(10), colours_.mutedText}}) {
                box.corner = {lefts.back() + kPadding, top};
                box.width = pitch - kGap - 2 * kPadding;
                top = box.flow();
                boxes.push_back(std::move(box));
            }
        }
        append(
            stripOf(std::move(boxes), 10, kPadding - 3, [=, fill = colours_.window](QPainter& painter, double height) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(fill);
                for (const double left : lefts) {
                    painter.drawRoundedRect(QRectF(left, 0, pitch - kGap, height), 6, 6);
                }
            }));
    }

    void add(const TextTable& table) {
        constexpr std::size_t kShortTable = 8;
        const Columns columns{columnWidths(table, width_), numberColumns(table), fontPixelsOf(table)};
        TableRow titles;
        for (const TableHeader& header : table.headers) {
            titles.cells.push_back({header.text});
        }

        Strip header = tableRow(titles, columns, /*isHeader=*/true);
        header.spaceAbove = 12;
        header.staysWithNext = true;
        const auto repeated = std::make_shared<const Strip>(append(std::move(header)));
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            Strip& strip = append(tableRow(table.rows[index], columns, /*isHeader=*/false));
            strip.continued = repeated;
            // A short table is not cut, and no row of a long one stands alone on a page.
            const std::size_t rowsLeft = table.rows.size() - index - 1;
            strip.staysWithNext = rowsLeft > 0 && (table.rows.size() <= kShortTable || index == 0 || rowsLeft == 1);
        }
    }

    void add(const FigureRow& row) {
        constexpr int kGap = 14;
        const int pitch = (static_cast<int>(width_) + kGap) / std::max(static_cast<int>(row.figures.size()), 1);
        int height = 0;
        for (const Figure& figure : row.figures) {
            height = std::max(height, naturalHeight(figure, pitch - kGap));
        }
        append(
            {.height = static_cast<double>(height), .spaceAbove = 14, .paint = [&row, pitch, height](Canvas& canvas) {
                 QRect area(0, 0, pitch - kGap, height);
                 for (const Figure& figure : row.figures) {
                     canvas.draw(figure, area);
                     area.translate(pitch, 0);
                 }
             }});
    }

    void add(const PageBreak&) { isBreakDue_ = true; }

private:
    struct Columns {
        std::vector<double> widths;
        std::vector<bool> holdNumbers;
        int fontPixels;
    };

    Strip& append(Strip strip) {
        strip.startsPage = std::exchange(isBreakDue_, false);
        return strips_.emplace_back(std::move(strip));
    }

    Strip tableRow(const TableRow& row, const Columns& columns, bool isHeader) const {
        const std::vector<double>& widths = columns.widths;
        const bool isBest = row.emphasis == Emphasis::Best;
        const QFont font = scalableFont(columns.fontPixels, isHeader || isBest ? QFont::DemiBold : QFont::Normal);
        std::vector<TextBox> boxes;
        double left = 0;
        for (std::size_t column = 0; column < std::min(widths.size(), row.cells.size()); ++column) {
            boxes.push_back({row.cells[column].text, font, colours_.textFor(row.emphasis),
                             QPointF(left + kCellPaddingX, kCellPaddingY), widths[column] - 2 * kCellPaddingX,
                             columns.holdNumbers[column] ? Qt::AlignRight : Qt::AlignLeft});
            left += widths[column];
        }
        const QColor fill = isHeader ? colours_.window : isBest ? colours_.tint(colours_.accent) : QColor();
        return stripOf(std::move(boxes), 0, kCellPaddingY,
                       [fill, rule = colours_.border, width = left](QPainter& painter, double height) {
                           if (fill.isValid()) {
                               painter.fillRect(QRectF(0, 0, width, height), fill);
                           }
                           painter.fillRect(QRectF(0, height - 0.7, width, 0.7), rule);
                       });
    }

    double width_;
    Colours colours_ = Colours::light();
    std::vector<Strip> strips_;
    bool isBreakDue_ = false;
};

}  // namespace

std::vector<Strip> layOutBlocks(const Document& document, double width) {
    BlockLayout layout(width);
    layout.addTitle(document);
    for (const DocumentBlock& block : document.blocks) {
        std::visit([&](const auto& each) { layout.add(each); }, block);
    }
    return layout.take();
}

}  // namespace softsensor
