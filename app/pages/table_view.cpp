#include "pages/table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <numeric>

#include "charts/chart_style.h"
#include "pages/dialogs.h"
#include "pages/theme.h"
#include "report/csv_export.h"
#include "report/model_figures.h"

namespace softsensor {
namespace {

constexpr int kLongestMeasured = 60;

/// The least width at which the text, broken at its spaces, takes no more than so many lines.
int widthOnLines(const QString& text, const QFontMetrics& metrics, int lines) {
    int width = metrics.horizontalAdvance(text);
    for (qsizetype space = text.indexOf(' '); lines > 1 && space >= 0; space = text.indexOf(' ', space + 1)) {
        const int first = metrics.horizontalAdvance(text.left(space));
        if (first >= width) {
            break;
        }
        width = std::min(width, std::max(first, widthOnLines(text.mid(space + 1), metrics, lines - 1)));
    }
    return width;
}

/// Keeps "8-bit" and "52 %" whole where a cell wraps.
class CellPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

private:
    QString displayText(const QVariant& value, const QLocale&) const override {
        return value.toString().replace("-bit", "-\u2060bit").replace(" %", "\u00A0%");
    }
};

/// Its titles wrap, and line up with the cells below them.
class Header : public QHeaderView {
public:
    Header() : QHeaderView(Qt::Horizontal) {
        setSectionsClickable(true);
        setResizeContentsPrecision(30);
        setSortIndicator(-1, Qt::AscendingOrder);
        setSortIndicatorClearable(true);
    }

    static int widthOf(const QString& title, int lines) {
        return widthOnLines(title, QFontMetrics(titleFont()), lines) + 2 * kPadding + 2;
    }

private:
    static constexpr int kPadding = 5;
    static QFont titleFont() { return scalableFont(kWindowFontPixels - 1); }

    void paintSection(QPainter* painter, const QRect& area, int section) const override {
        const Colours colours = Colours::current();
        const bool isSorted = section == sortIndicatorSection();
        const Qt::Alignment alignment(model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt());
        painter->fillRect(area.left(), area.bottom(), area.width(), 1, colours.border);
        if (isSorted) {
            const bool rises = sortIndicatorOrder() == Qt::AscendingOrder;
            icon(rises ? "up" : "down").paint(painter, area.center().x() - 6, area.top() - 2, 12, 12);
        }
        painter->setFont(titleFont());
        painter->setPen(isSorted ? colours.accent : colours.mutedText);
        painter->drawText(area.adjusted(kPadding, 0, -kPadding, -4),
                          (alignment & Qt::AlignHorizontal_Mask) | Qt::AlignBottom | Qt::TextWordWrap,
                          model()->headerData(section, Qt::Horizontal).toString());
    }
};

}  // namespace

TableView::TableView(Session& session, const QString& name, std::function<void(std::int64_t)> onChoose)
    : onChoose_(std::move(onChoose)) {
    setObjectName(name);
    setHorizontalHeader(new Header);
    setItemDelegate(new CellPainter(this));
    setModel(&model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(onChoose_ ? SingleSelection : NoSelection);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();

    setSortingEnabled(true);
    connect(&model_, &TableModel::modelReset, this, [this] { mark(marked_); });
    addSaveAction(this, session, "table", "csv", [this] { return tableCsv(model_.table()); });
}

void TableView::setTable(TextTable table) {
    constexpr int kWidest = 420;
    const bool wasEmpty = model_.rowCount() == 0;
    model_.setTable(std::move(table));
    ensurePolished();
    setWordWrap(false);
    fits_ = {{1, 1}, {2, 1}, {3, 1}};
    if (rowsInView_) {  // It can grow taller.
        fits_.push_back({3, 2});
    }
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QString title =
            model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().left(kLongestMeasured);
        const int cells = std::max(sizeHintForColumn(column), widthOfCells(column, 1));
        for (Fit& fit : fits_) {
            const int needed = fit.cellLines > 1 ? widthOfCells(column, fit.cellLines) + 2 : cells;
            fit.widths.push_back(std::min(std::max(needed, Header::widthOf(title, fit.titleLines)), kWidest));
        }
    }
    fitColumns();
    if (std::exchange(isMarkNew_, false) || wasEmpty) {  // It may not have its size yet.
        QTimer::singleShot(0, this, [this] { scrollTo(currentIndex()); });
    }
}

int TableView::widthOfCells(int column, int lines) const {
    constexpr int kPadding = 12;
    // The longest texts are nearly always the widest, and are found far faster.
    int width = 0;
    for (const QString& text : model_.longestTexts(column, 4)) {
        width = std::max(width, widthOnLines(text.left(kLongestMeasured), fontMetrics(), lines) + kPadding);
    }
    return width;
}

void TableView::mark(std::optional<std::int64_t> id) {
    const bool isNew = std::exchange(marked_, id) != id;
    isMarkNew_ = isMarkNew_ || isNew;
    const std::optional<int> row = id ? model_.rowOf(*id) : std::nullopt;
    isMarking_ = true;
    setAutoScroll(isNew);
    selectionModel()->setCurrentIndex(row ? model_.index(*row, 0) : QModelIndex(),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
    isMarking_ = false;
}

void TableView::resizeEvent(QResizeEvent* event) {
    const bool showedSelection = currentIndex().isValid() && rowViewportPosition(currentIndex().row()) >= 0 &&
                                 rowViewportPosition(currentIndex().row()) < event->oldSize().height();
    QTableView::resizeEvent(event);
    fitColumns();
    if (showedSelection && event->size().height() < event->oldSize().height()) {
        scrollTo(currentIndex());
    }
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (isMarking_ || selected.empty()) {
        return;
    }
    if (const std::optional<std::int64_t> id = model_.idAt(selected.front().top())) {
        marked_ = id;
        onChoose_(*id);
    } else {
        QTimer::singleShot(0, this, [this] { mark(marked_); });  // A baseline cannot be chosen.
    }
}

void TableView::fitColumns() {
    constexpr int kMostExtra = 90;
    constexpr int kOneLine = 27;
    constexpr int kFurtherLine = 14;
    if (fits_.empty()) {
        return;
    }
    const auto spareWith = [this](const Fit& fit) {
        // Room for the scroll bar is kept in any case, so that its coming and going cannot change the layout.
        return width() - verticalScrollBar()->sizeHint().width() - std::reduce(fit.widths.begin(), fit.widths.end());
    };
    // One that must scroll in any case keeps its rows low.
    const auto found = std::ranges::find_if(fits_, [&](const Fit& each) { return spareWith(each) >= 0; });
    const Fit& fit = found != fits_.end() ? *found : fits_[fits_[1].widths == fits_[0].widths ? 0 : 1];
    const int titleHeight = kOneLine + kFurtherLine * (fit.titleLines - 1);
    const int rowHeight = kOneLine + kFurtherLine * (fit.cellLines - 1);
    setWordWrap(fit.cellLines > 1);
    horizontalHeader()->setFixedHeight(titleHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    const auto count = static_cast<int>(fit.widths.size());
    for (int column = 0; column < count; ++column) {
        setColumnWidth(column, fit.widths[column] + std::clamp(spareWith(fit) / count, 0, kMostExtra));
    }
    if (rowsInView_) {
        setFixedHeight(titleHeight + rowHeight * std::min(model_.rowCount(), *rowsInView_) +
                       horizontalScrollBar()->sizeHint().height() + 2);
    }
}

ModelTableView::ModelTableView(Session& session, const QString& name)
    : TableView(session, name, [&session](ModelId id) { session.selectModel(id); }) {}

void ModelTableView::follow(const Session& session) {
    mark(session.modelId());
    if (shown_.sees(session.contents(), session.dataset()->id, session.target())) {
        tabulator_.run([contents = session.contents(), dataset = session.dataset()->id,
                        target = session.target()] { return modelTable(*contents, dataset, target); },
                       [this](TextTable table) { setTable(std::move(table)); });
    }
}

}  // namespace softsensor
