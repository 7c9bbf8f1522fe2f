#include "pages/page.h"

namespace softsensor {

Page::Page(Session& session, Needs needs)
    : session_(session),
      needs_(needs),
      nextStep_(button(
          "nextStep", {}, {},
          [&session] { session.showPage(session.dataset() == nullptr ? PageId::Start : PageId::Train); }, "primary")) {
    headline_->setAlignment(Qt::AlignCenter);
    explanation_->setAlignment(Qt::AlignCenter);
    addWidget(card(
        column({Part::gap(), headline_, explanation_, row({Part::gap(), nextStep_, Part::gap()}), Part::gap()}, 12)));
    connect(&session, &Session::changed, this, &Page::follow);
}

void Page::setContent(QLayout* layout) {
    addWidget(panel(layout));
}

void Page::showEvent(QShowEvent*) {
    follow();
}

void Page::follow() {
    if (!isVisible()) {
        return;
    }
    const bool lacksData = needs_ != Needs::Nothing && session_.dataset() == nullptr;
    const bool lacksModel = (needs_ == Needs::AnyModel && session_.contents()->models.empty()) ||
                            (needs_ == Needs::SelectedModel && session_.model() == nullptr);
    if (lacksData || lacksModel) {
        headline_->setText(lacksData ? "No data yet" : "No models yet");
        explanation_->setText(lacksData ? "Import a file of sensor readings, or try the built-in example."
                                        : "Train a model on this data set, and its results will appear here.");
        nextStep_->setText(lacksData ? "Go to Start" : "Go to Train");
        setCurrentIndex(0);
    } else {
        setCurrentIndex(1);
        refresh();
    }
}

}  // namespace softsensor
