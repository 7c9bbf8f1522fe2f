#include "pages/block_view.h"

#include "pages/figure_views.h"
#include "pages/table_view.h"
#include "pages/widgets.h"

namespace softsensor {
namespace {

QWidget* viewOf(const Heading& heading, Session&) {
    QLabel* view = paragraph(qt(heading.text), "heading");
    view->setContentsMargins(0, 8, 0, 0);
    return view;
}

QWidget* viewOf(const Paragraph& text, Session&) {
    return paragraph(qt(text.text), text.isFootnote ? "small" : "");
}

QWidget* viewOf(const BulletList& list, Session&) {
    auto* view = new SentenceList;
    view->setSentences(list.items);
    return view;
}

QWidget* viewOf(const KeyFigureRow& figures, Session&) {
    auto* view = new KeyFigureStrip({});
    view->setFigures(figures.figures);
    return view;
}

QWidget* viewOf(const TextTable& table, Session& session) {
    constexpr int kMostRowsInView = 14;
    auto* view = new TableView(session, "blockTable");
    view->fitHeightTo(kMostRowsInView);
    view->setTable(table);
    return view;
}

QWidget* viewOf(const FigureRow& figures, Session& session) {
    constexpr int kUsualWidth = 860;
    QBoxLayout* charts = row({});
    int height = 0;
    for (const Figure& figure : figures.figures) {
        ChartView* view = chartView(session, "blockChart");
        view->setFigure(figure, session.modelId());
        QObject::connect(view, &ChartView::modelClicked, &session, &Session::selectModel);
        charts->addWidget(view, 1);
        height = std::max(height, naturalHeight(figure, kUsualWidth / static_cast<int>(figures.figures.size())));
    }
    QFrame* view = panel(charts);
    view->setFixedHeight(height * 6 / 5);  // The window's text is so much larger than the PDF's.
    return view;
}

QWidget* viewOf(const PageBreak&, Session&) {
    return new QWidget;
}

}  // namespace

BlockView::BlockView(Session& session, const QString& name) : session_(session) {
    setObjectName(name);
    setLayout(column({}));
    layout()->setContentsMargins(0, 0, 4, 0);
}

void BlockView::setBlocks(const DocumentBlocks& blocks) {
    clearLayout(*layout());
    for (const DocumentBlock& block : blocks) {
        layout()->addWidget(std::visit([this](const auto& each) { return viewOf(each, session_); }, block));
    }
    layout()->addItem(new QSpacerItem(0, 0, QSizePolicy::Minimum, QSizePolicy::Expanding));
}

void BlockView::markSelectedModel() {
    for (ChartView* view : findChildren<ChartView*>()) {
        view->selectModel(session_.modelId());
    }
}

}  // namespace softsensor
