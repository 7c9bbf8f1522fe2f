#include "pages/figure_views.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>
#include <QToolButton>
#include <numeric>

#include "pages/dialogs.h"
#include "pages/theme.h"
#include "pages/widgets.h"
#include "report/csv_export.h"
#include "session/actions.h"

namespace softsensor {
namespace {

void addSaveAction(QWidget* view, Session& session, const QString& what, const QString& ending,
                   const std::function<std::string()>& bytes) {
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* action = view->addAction("Save as " + ending.toUpper() + "…", view, [=, &session] {
        askWhereToSave(view, "Save the " + what, what + '.' + ending,
                       [=, &session](const auto& file) { actions::saveFile(session, "the " + what, file, bytes()); });
    });
    action->setObjectName(ending);
}

/// Its titles wrap, and line up with the cells below them.
class Header : public QHeaderView {
public:
    Header() : QHeaderView(Qt::Horizontal) {
        setSectionsClickable(true);
        setResizeContentsPrecision(30);
        setSortIndicator(-1, Qt::AscendingOrder);
        setSortIndicatorClearable(true);
    }

    static int widthOf(const QString& title) {
        return QFontMetrics(titleFont()).horizontalAdvance(title) + 2 * kPadding + 2;
    }

    static int widthOnTwoLines(const QString& title) {
        int width = widthOf(title);
        for (qsizetype space = title.indexOf(' '); space >= 0; space = title.indexOf(' ', space + 1)) {
            width = std::min(width, std::max(widthOf(title.left(space)), widthOf(title.mid(space + 1))));
        }
        return width;
    }

private:
    static constexpr int kPadding = 7;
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

/// Shows that the view has a menu, in the corner below its axes.
void addMenuButton(ChartView& view) {
    auto* more = new QToolButton;
    more->setObjectName("chartMenu");
    more->setIcon(icon("more"));
    more->setToolTip("Save or copy this chart");
    more->setAccessibleName(more->toolTip());
    more->setFocusPolicy(Qt::TabFocus);
    more->setPopupMode(QToolButton::InstantPopup);
    more->addActions(view.actions());
    view.setCornerWidget(more);
}

std::string pngOf(const QImage& image) {
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

}  // namespace

ChartView* chartView(Session& session, const QString& name) {
    auto* view = new ChartView(name);
    view->addAction("Reset zoom", view, &ChartView::redraw);
    view->addAction("Copy as image", view, [view] { QGuiApplication::clipboard()->setImage(view->image()); });
    addSaveAction(view, session, "chart", "png", [view] { return pngOf(view->image()); });
    addSaveAction(view, session, "chart", "pdf", [view] { return view->pdf(); });
    addMenuButton(*view);
    return view;
}

TableView::TableView(Session& session, const QString& name, std::function<void(std::int64_t)> onChoose)
    : onChoose_(std::move(onChoose)) {
    setObjectName(name);
    setHorizontalHeader(new Header);
    setModel(&model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(onChoose_ ? SingleSelection : NoSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(27);

    setSortingEnabled(true);
    connect(&model_, &TableModel::modelReset, this, [this] { mark(marked_); });
    addSaveAction(this, session, "table", "csv", [this] { return tableCsv(model_.table()); });
}

void TableView::setTable(TextTable table) {
    constexpr int kWidest = 420;
    const bool wasEmpty = model_.rowCount() == 0;
    model_.setTable(std::move(table));
    ensurePolished();
    roomyWidths_.clear();
    tightWidths_.clear();
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int cells = sizeHintForColumn(column);
        roomyWidths_.push_back(std::min(std::max(cells, Header::widthOf(title)), kWidest));
        tightWidths_.push_back(std::min(std::max(cells, Header::widthOnTwoLines(title)), kWidest));
    }
    fitColumns();
    if (wasEmpty) {  // It may not have its size yet.
        QTimer::singleShot(0, this, [this] { scrollTo(currentIndex()); });
    }
}

void TableView::mark(std::optional<std::int64_t> id) {
    const bool isNew = std::exchange(marked_, id) != id;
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
    const auto spareWith = [this](const std::vector<int>& widths) {
        // Room for the scroll bar is kept in any case, so that its coming and going cannot change the layout.
        return width() - verticalScrollBar()->sizeHint().width() - std::reduce(widths.begin(), widths.end());
    };
    const bool isTight = spareWith(roomyWidths_) < 0;
    const std::vector<int>& widths = isTight ? tightWidths_ : roomyWidths_;
    const int spare = std::max(spareWith(widths), 0);
    const auto count = static_cast<int>(widths.size());
    horizontalHeader()->setFixedHeight(isTight && tightWidths_ != roomyWidths_ ? 40 : 27);
    for (int column = 0; column < count; ++column) {
        setColumnWidth(column, widths[column] + std::min(spare / count, kMostExtra));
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

KeyFigureStrip::KeyFigureStrip(const QString& name) {
    setObjectName(name);
    setLayout(row({}));
    layout()->setContentsMargins({});
}

void KeyFigureStrip::setFigures(const std::vector<KeyFigure>& figures) {
    QStringList texts;
    for (const KeyFigure& figure : figures) {
        texts << qt(figure.label) << qt(figure.value) << qt(figure.detail);
    }
    setHidden(figures.empty());
    if (std::exchange(shown_, texts) == texts) {
        return;
    }
    clearLayout(*layout());
    for (const KeyFigure& figure : figures) {
        QFrame* tile = panel(column({label(qt(figure.label), "small"), label(qt(figure.value), "figure"),
                                     paragraph(qt(figure.detail), "small"), Part::gap()},
                                    1),
                             "tile", {11, 7, 8, 7});
        tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
        layout()->addWidget(tile);
    }
}

}  // namespace softsensor
