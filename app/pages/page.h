#pragma once

#include <QStackedWidget>

#include "pages/widgets.h"
#include "session/actions.h"
#include "session/change_detector.h"

namespace softsensor {

/// Follows the session while it is visible. While it has nothing to show, it names the step that is missing.
class Page : public QStackedWidget {
public:
    enum class Needs { Nothing, Data, AnyModel, SelectedModel };

protected:
    Page(Session& session, Needs needs);
    void setContent(QLayout* layout);
    /// Called only while the page has what it needs.
    virtual void refresh() = 0;

    Session& session_;

private:
    void showEvent(QShowEvent* event) override;
    void follow();

    Needs needs_;
    QLabel* headline_ = label({}, "title");
    QLabel* explanation_ = label({}, "muted");
    QPushButton* nextStep_;
};

Page* makeStartPage(Session& session, const std::vector<CatalogueEntry>& catalogue);
Page* makeDataPage(Session& session);
Page* makeExplorePage(Session& session);
Page* makeTrainPage(Session& session);
Page* makeResultsPage(Session& session);
Page* makeDigitsPage(Session& session);
Page* makeHardwarePage(Session& session);
Page* makeComparePage(Session& session);
Page* makeDeployPage(Session& session);
Page* makeReportPage(Session& session);

void askToImportModel(QWidget* parent, Session& session);
void askToImportImages(QWidget* parent, Session& session, actions::Destination destination);
void askToExportEverything(QWidget* parent, Session& session);

}  // namespace softsensor
