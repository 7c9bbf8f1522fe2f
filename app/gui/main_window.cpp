#include "gui/main_window.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScrollArea>
#include <QSettings>
#include <QUrl>

#include "base/version.h"
#include "pages/dialogs.h"
#include "pages/import_dialog.h"
#include "pages/jobs_panel.h"
#include "pages/notice_bar.h"
#include "pages/page.h"
#include "pages/theme.h"
#include "report/data_figures.h"
#include "session/project_places.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProgramName = "SoftSensor Studio";
constexpr const char* kGeometry = "layout/window";
constexpr int kSidebarWidth = 126;
constexpr std::array kPagePurposes{"From sensor readings to a verified FPGA circuit, without writing code.",
                                   "What the models learn from.",
                                   "State the goal, and the search finds the design.",
                                   "One model, or a grid of them.",
                                   "How accurate each model is.",
                                   "Weights of a few signed digits, which need no multiplier.",
                                   "The model as a circuit.",
                                   "Models, data sets and devices, side by side.",
                                   "The model in firmware, in other tools and on a board.",
                                   "All of it, ready to hand over."};

constexpr std::array kFirstSteps{
    "Import a file (Ctrl+I), click Train and build (Ctrl+R), and then Export everything (Ctrl+E). Each result is saved "
    "as it arrives.",
    "Ctrl+1 to Ctrl+0 go to the pages, and Ctrl+J shows the jobs. Rest the pointer on a field or a column's title to "
    "have it explained.",
    "A soft sensor estimates a target, which is hard to measure, from inputs that are easy to.",
    "The model 4x10 8-bit is a neural network with one hidden layer of 10 neurons, in 8-bit numbers. 5x30 has two of "
    "30.",
    "Validation rows choose between models. Test rows influence nothing, so trust their error.",
    "Each fold is the same model trained once more, with other rows set aside to validate.",
    "RMSE is the typical error in the target's unit, and MSE is its square. A model should beat the linear fit.",
    "History lets a model remember past samples. With k=1, each weight is a single power of two, and needs no "
    "multiplier.",
    "The front holds the designs that no other beats in both error and cost. An unrolled circuit is the fastest kind, "
    "and only for small models.",
    "VHDL describes the circuit. Synthesis makes a netlist of it, in a chip's LUTs, DSPs and RAM blocks. The bitstream "
    "is the file "
    "that programs the chip."};

/// A scroll area would otherwise give a page with wrapping text all the height that it prefers.
class PageStack : public QStackedWidget {
    bool hasHeightForWidth() const override { return false; }
};

QString shortcutOfPage(int index) {
    return QString("Ctrl+%1").arg((index + 1) % 10);
}

std::vector<fs::path> localFiles(const QMimeData& data) {
    std::vector<fs::path> files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files.emplace_back(url.toLocalFile().toStdString());
        }
    }
    return files;
}

}  // namespace

MainWindow::MainWindow(Session& session, const std::vector<CatalogueEntry>& catalogue)
    : session_(session), pages_(new PageStack) {
    applyTheme(chosenTheme());
    setWindowIcon(icon("softsensor-studio"));
    setAcceptDrops(true);
    // Between a notice and the log, a page scrolls instead of being crushed.
    QBoxLayout* room = row({pages_});
    room->addStrut(490);
    QFrame* body =
        panel(column({makeHeader(), makeNoticeBar(session), {scrolling(panel(room)), 1}}, 10), "", {16, 10, 16, 12});
    QBoxLayout* beside = column({{body, 1}}, 0);
    setCentralWidget(panel(row({makeSidebar(), {beside, 1}}, 0)));
    // The pages come late, since each new parent makes Qt go over the style of all that it holds.
    for (Page* page :
         {makeStartPage(session, catalogue), makeDataPage(session), makeExplorePage(session), makeTrainPage(session),
          makeResultsPage(session), makeDigitsPage(session), makeHardwarePage(session), makeComparePage(session),
          makeDeployPage(session), makeReportPage(session)}) {
        pages_->addWidget(page);
    }
    beside->addWidget(makeJobsPanel(session));  // After them, for the Tab key.
    addFileMenu();
    addViewMenu();
    addHelpMenu();
    if (!restoreGeometry(QSettings().value(kGeometry).toByteArray())) {
        resize(1340, 700);
    }
    connect(&session, &Session::changed, this, &MainWindow::refresh);
    refresh();
    pages_->setFocus();
}

void MainWindow::openFiles(const std::vector<fs::path>& files) {
    const QString ending = qt(files.front().extension()).toLower();
    if (ending == ".ssproj") {
        actions::openProject(session_, files.front());
    } else if (ending == ".yaml" || ending == ".yml") {
        actions::openStudy(session_, files.front());
    } else if (ending == ".onnx") {
        actions::importModel(session_, files.front());
    } else if (std::error_code ignored; fs::is_directory(files.front(), ignored)) {
        actions::addData(session_, importDestination(), {{.files = {files.front()}}});
    } else {
        openImportDialog(this, session_, importDestination(), files);
    }
}

QWidget* MainWindow::makeSidebar() {
    pageButtons_ = new QButtonGroup(this);
    QBoxLayout* layout = column({}, 2);
    for (const QString& name : choicesOf<PageId>()) {
        const int index = layout->count();
        QPushButton* entry = button(
            "goTo" + name, ' ' + name, shortcutOfPage(index),
            [this, index] { session_.showPage(static_cast<PageId>(index)); }, "page");
        entry->setCheckable(true);
        entry->setIcon(icon(name.toLower()));
        entry->setIconSize({20, 20});
        pageButtons_->addButton(entry, index);
        layout->addWidget(entry);
    }
    projectName_ = label({}, "small");
    projectName_->setIndent(5);
    saveAs_ = button(
        "saveAs", "Save as…", "Every change is on disk already. This gives the project a name and a place.",
        [this] { askToSaveAs(); }, "link");
    layout->addStretch();
    layout->addWidget(projectName_);
    layout->addWidget(saveAs_, 0, Qt::AlignLeft);
    QFrame* sidebar = panel(layout, "sidebar", {8, 12, 8, 5});
    sidebar->setFixedWidth(kSidebarWidth);
    return sidebar;
}

QLayout* MainWindow::makeHeader() {
    title_ = label({}, "title");
    subtitle_ = label({}, "muted");
    subtitle_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    subtitle_->setContentsMargins(4, 5, 0, 0);
    dataset_ = choice("dataset", {}, [this](int index) {
        session_.select(&ViewState::dataset, session_.contents()->datasets.at(index).id);
    });
    dataset_->setToolTip("The data set that the pages show.");
    trainAndBuild_ = button("trainAndBuild", "Train and build",
                            "Trains the models of the Train page, then verifies and synthesises the best. Ctrl+R",
                            [this] { actions::trainAndBuild(session_); });
    export_ = button("exportEverything", "Export everything…", "The PDF, the CSV, the VHDL and any bitstream. Ctrl+E",
                     [this] { askToExportEverything(this, session_); });
    return row({title_, {subtitle_, 1}, dataset_, trainAndBuild_, export_});
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    const auto addTwin = [&](const QString& text, const QKeySequence& keys, QPushButton* twin) {
        twins_.emplace_back(menu->addAction(text, keys, twin, &QPushButton::click), twin);
    };
    menu->addAction("&Open a project or a study…", QKeySequence::Open, this, [this] {
        askForFile(this, "Open", "Projects and studies (*.ssproj *.yaml *.yml)",
                   [this](const fs::path& file) { openFiles({file}); });
    });
    QMenu* recent = menu->addMenu("Open a &recent project");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentProjects()) {
            recent->addAction(QFileInfo(path).completeBaseName().replace('&', "&&"), this,
                              [this, path] { actions::openProject(session_, path.toStdString()); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction("&Import data…", QKeySequence("Ctrl+I"), this,
                    [this] { askToImport(this, session_, importDestination()); });
    menu->addAction("Import a folder of i&mages…", this,
                    [this] { askToImportImages(this, session_, importDestination()); })
        ->setObjectName("importImages");
    menu->addAction("Import a trai&ned model…", this, [this] { askToImportModel(this, session_); });
    addTwin("Save &as…", QKeySequence::Save, saveAs_);
    menu->addSeparator();
    addTwin("&Train and build", QKeySequence("Ctrl+R"), trainAndBuild_);
    addTwin("&Export everything…", QKeySequence("Ctrl+E"), export_);
    menu->addAction("&Cancel all jobs", QKeySequence("Ctrl+."), &session_.jobs(), &JobQueue::cancelAll);
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    int number = 0;
    for (const QString& name : choicesOf<PageId>()) {
        menu->addAction(name, shortcutOfPage(number), pageButtons_->button(number), &QAbstractButton::click);
        ++number;
    }
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const Theme theme : {Theme::System, Theme::Light, Theme::Dark}) {
        QAction* action = menu->addAction(qt(nameOf(theme)) + " colours", this, [theme] { applyTheme(theme); });
        action->setCheckable(true);
        action->setChecked(theme == chosenTheme());
        themes->addAction(action);
    }
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    menu->addAction("&First steps and terms", QKeySequence("F1"), this, [this] {
        showSentences(this, "First steps and terms", {kFirstSteps.begin(), kFirstSteps.end()});
    });
    menu->addAction("&About", this, [this] {
        QMessageBox::about(
            this, kProgramName,
            QString("%1 %2\n\nFree software under the GNU GPL, version 3 or later. "
                    "The VHDL and C that it generates are yours.\n\n"
                    "Its figures come from simulation, synthesis and estimates. None is measured on a board.")
                .arg(kProgramName, qt(programVersion())));
    });
}

void MainWindow::refresh() {
    const PageId page = session_.view().page;
    const auto index = static_cast<int>(page);
    if (pages_->currentIndex() != index && pages_->isAncestorOf(focusWidget())) {
        pages_->setFocus();  // Or it would land on some button of the next page.
    }
    pages_->setCurrentIndex(index);
    pageButtons_->button(index)->setChecked(true);
    title_->setText(page == PageId::Start ? kProgramName : qt(nameOf(page)));
    subtitle_->setText(kPagePurposes.at(index));

    const std::vector<DatasetRecord>& datasets = session_.contents()->datasets;
    QStringList names;
    for (const DatasetRecord& each : datasets) {
        names.append(qt(datasetTitle(each.info)));
    }
    setChoices(*dataset_, names, datasets.empty() ? -1 : static_cast<int>(session_.dataset() - datasets.data()));
    dataset_->setHidden(names.size() < 2 || page == PageId::Start || page == PageId::Compare || page == PageId::Report);

    const Project* project = session_.project().get();
    setAvailable(*trainAndBuild_, actions::whyNotTrain(session_));
    setAvailable(*export_, actions::whyNotExport(session_));
    setAvailable(*saveAs_, project != nullptr ? "" : "No project is open.");
    for (const auto& [action, twin] : twins_) {
        action->setEnabled(twin->isEnabled());
        twin->setHidden(project == nullptr);
    }
    // The step that comes next stands out.
    const bool isBuilt = !session_.contents()->builds.empty();
    setRole(*trainAndBuild_, isBuilt ? "" : "primary");
    setRole(*export_, isBuilt ? "primary" : "");

    QString name = project != nullptr ? qt(project->path().stem()) : QString();
    projectName_->ensurePolished();
    projectName_->setText(projectName_->fontMetrics().elidedText(name, Qt::ElideMiddle, kSidebarWidth - 24));
    projectName_->setToolTip(project != nullptr ? plainTooltip(qt(project->path())) : QString());
    // Qt would take [*] for its mark of unsaved changes.
    setWindowTitle(name.isEmpty() ? kProgramName : name.replace("[*]", "[*][*]") + " – " + kProgramName);
}

void MainWindow::askToSaveAs() {
    askWhereToSave(this, "Save the project as", qt(session_.project()->path().stem()) + ".ssproj",
                   [this](const fs::path& file) { session_.saveAs(file); });
}

actions::Destination MainWindow::importDestination() const {
    return session_.project() && session_.view().page != PageId::Start ? actions::Destination::OpenProject
                                                                       : actions::Destination::NewProject;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (session_.jobs().isBusy() && !mayAbandonJobs_) {
        event->ignore();
        confirm(this, "A job is still running. Stop it and quit? Finished work is kept.", "Stop and quit", [this] {
            mayAbandonJobs_ = true;
            close();
        });
        return;
    }
    session_.jobs().cancelAll();
    QSettings().setValue(kGeometry, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    openFiles(localFiles(*event->mimeData()));
}

}  // namespace softsensor
