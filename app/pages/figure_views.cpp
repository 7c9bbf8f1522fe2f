#include "pages/figure_views.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <numeric>

#include "pages/dialogs.h"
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
    return view;
}

TableView::TableView(Session& session, const QString& name, std::function<void(std::int64_t)> onChoose)
    : onChoose_(std::move(onChoose)) {
    setObjectName(name);
    setModel(&model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(onChoose_ ? SingleSelection : NoSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(27);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(&model_, &TableModel::modelReset, this, [this] { mark(marked_); });
    addSaveAction(this, session, "table", "csv", [this] { return tableCsv(model_.table()); });
}

void TableView::setTable(TextTable table) {
    constexpr int kHeaderPadding = 18;
    constexpr int kWidest = 420;
    model_.setTable(std::move(table));
    ensurePolished();
    naturalWidths_.clear();
    const QFontMetrics headerMetrics(scalableFont(kWindowFontPixels - 1));
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int cells = sizeHintForColumn(column);
        naturalWidths_.push_back(
            std::min(std::max(cells, headerMetrics.horizontalAdvance(title) + kHeaderPadding), kWidest));
    }
    fitColumns();
}

void TableView::mark(std::optional<std::int64_t> id) {
    const bool isNew = std::exchange(marked_, id) != id;
    const std::optional<int> row = id ? model_.rowOf(*id) : std::nullopt;
    isMarking_ = true;
    setAutoScroll(isNew);
    setCurrentIndex(row ? model_.index(*row, 0) : QModelIndex());
    setAutoScroll(true);
    isMarking_ = false;
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (onChoose_ && !isMarking_ && current.isValid() && model_.idAt(current.row())) {
        marked_ = model_.idAt(current.row());
        onChoose_(*marked_);
    }
}

void TableView::fitColumns() {
    constexpr int kMostExtra = 90;
    const int spare = std::max(viewport()->width() - std::reduce(naturalWidths_.begin(), naturalWidths_.end()), 0);
    const auto count = static_cast<int>(naturalWidths_.size());
    for (int column = 0; column < count; ++column) {
        setColumnWidth(column, naturalWidths_[column] + std::min(spare / count, kMostExtra));
    }
}

ModelTableView::ModelTableView(Session& session, const QString& name)
    : TableView(session, name, [&session](ModelId id) { session.selectModel(id); }) {}

void ModelTableView::follow(const Session& session) {
    mark(session.model() != nullptr ? std::optional(session.model()->id) : std::nullopt);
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
