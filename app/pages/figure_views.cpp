#include "pages/figure_views.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

#include "pages/dialogs.h"
#include "pages/theme.h"
#include "pages/widgets.h"

namespace softsensor {
namespace {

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
