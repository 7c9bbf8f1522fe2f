#pragma once

#include <QMainWindow>

#include "session/actions.h"

class QButtonGroup;
class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace softsensor {

/// The frame around the pages: menus, the sidebar, the two steps that are always at hand, and the jobs.
class MainWindow : public QMainWindow {
public:
    MainWindow(Session& session, const std::vector<CatalogueEntry>& catalogue);

    /// A project, a study or data files, as their endings say.
    void openFiles(const std::vector<std::filesystem::path>& files);

private:
    QWidget* makeSidebar();
    QLayout* makeHeader();
    void addFileMenu();
    void addViewMenu();
    void addHelpMenu();
    void refresh();
    void askToSaveAs();
    actions::Destination importDestination() const;

    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Session& session_;
    QStackedWidget* pages_ = nullptr;
    QButtonGroup* pageButtons_ = nullptr;
    QLabel* title_ = nullptr;
    QLabel* subtitle_ = nullptr;
    QLabel* projectName_ = nullptr;
    QComboBox* dataset_ = nullptr;
    QPushButton* trainAndBuild_ = nullptr;
    QPushButton* export_ = nullptr;
    QPushButton* saveAs_ = nullptr;
    std::vector<std::pair<QAction*, QPushButton*>> twins_;  // A menu entry is available when its button is.
    bool mayAbandonJobs_ = false;
};

}  // namespace softsensor
