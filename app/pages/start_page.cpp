#include <QDateTime>
#include <QDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QScrollArea>

#include "pages/dialogs.h"
#include "pages/import_dialog.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "pages/theme.h"
#include "session/project_places.h"
#include "workflow/user_settings.h"

namespace softsensor {
namespace {

using actions::Destination;

QPushButton* tile(const QString& name, const QString& iconName, const QString& title, const QString& explanation,
                  std::function<void()> onClick) {
    QPushButton* made = button(name, {}, {}, std::move(onClick), "tile");
    made->setAccessibleName(title);
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    made->setCursor(Qt::PointingHandCursor);
    QLabel* picture = label();
    picture->setPixmap(icon(iconName).pixmap(28));
    QLabel* text = paragraph(explanation, "muted");
    text->setAttribute(Qt::WA_TransparentForMouseEvents);
    made->setLayout(column({picture, label(title, "heading"), text, Part::gap()}, 4));
    made->layout()->setContentsMargins(16, 13, 12, 6);
    return made;
}

TextTable recentTable(const QStringList& paths) {
    TextTable table{.headers = {{"Project"}, {"Changed"}, {"Folder"}}};
    for (const QString& path : paths) {
        const QFileInfo file(path);
        const QString folder = isUnnamedProject(path.toStdString()) ? "Not saved under a name" : file.path();
        table.rows.push_back({.cells = {{file.completeBaseName().toStdString()},
                                        {file.lastModified().toString("yyyy-MM-dd hh:mm").toStdString()},
                                        {folder.toStdString()}},
                              .id = std::ssize(table.rows)});
    }
    return table;
}

bool isMissed(const ToolStatus& status) {
    return !status.path && !status.isOptional;
}

TextTable toolTable(const std::vector<ToolStatus>& tools) {
    TextTable table{.headers = {{"Tool"}, {"State"}, {"Purpose"}}};
    for (const ToolStatus& status : tools) {
        table.rows.push_back({.cells = {{nameOf(status.tool)},
                                        {status.path        ? "found"
                                         : isMissed(status) ? "missing"
                                                            : "absent"},
                                        {status.purpose}},
                              .emphasis = status.path        ? Emphasis::Normal
                                          : isMissed(status) ? Emphasis::Problem
                                                             : Emphasis::Baseline});
    }
    std::stable_partition(table.rows.begin(), table.rows.end(),
                          [](const TableRow& each) { return each.emphasis != Emphasis::Baseline; });
    return table;
}

class StartPage : public Page {
public:
    StartPage(Session& session, const std::vector<CatalogueEntry>& catalogue) : Page(session, Needs::Nothing) {
        const auto openRecent = [this](const QModelIndex& index) {
            actions::openProject(session_, recentPaths_.at(*recent_->idAt(index)).toStdString());
        };
        connect(recent_, &QTableView::clicked, this, openRecent);
        connect(recent_, &QTableView::activated, this, openRecent);
        recent_->viewport()->setCursor(Qt::PointingHandCursor);
        QBoxLayout* left =
            column({{card(column({label("Recent projects", "heading"), noRecent_, {recent_, 100}, Part::gap()})), 1}},
                   kCardSpacing);
        for (const CatalogueEntry& entry : catalogue) {
            left->addWidget(catalogueCard(entry));
        }
        QPushButton* settings = button(
            "toolSettings", "Settings…", "Versions and paths of the tools.", [this] { editToolPaths(); }, "link");
        QFrame* tools = card(column({row({label("Tools", "heading"), Part::gap(), settings}), {tools_, 1}, advice_}));
        setContent(column({tiles(), {row({{left, 1}, {tools, 1}}, kCardSpacing), 1}}, kCardSpacing));
        surveyTools();
    }

private:
    QLayout* tiles() {
        return row(
            {tile("openExample", "play", "Try the example",
                  "A synthetic flow meter: three level sensors in a Venturi flume.",
                  [this] { actions::addData(session_, Destination::NewProject, {{.example = Example::Rising}}); }),
             tile("importFile", "import", "Import your data",
                  "Choose a CSV or a logger's text file, or drop it on this window.",
                  [this] { askToImport(this, session_, Destination::NewProject); }),
             tile("openProject", "open", "Open a project", "Data, models and circuits, as you left them.",
                  [this] {
                      askForFile(this, "Open a project", kProjectFiles,
                                 std::bind_front(actions::openProject, std::ref(session_)));
                  }),
             tile("openStudy", "study", "Open a study", "A YAML file that names data, models and devices.",
                  [this] {
                      askForFile(this, "Open a study", kStudyFiles,
                                 std::bind_front(actions::openStudy, std::ref(session_)));
                  })},
            kCardSpacing);
    }

    QFrame* catalogueCard(const CatalogueEntry& entry) {
        QPushButton* download = button("download" + qt(entry.name), "Download and open", "Fetches " + qt(entry.url),
                                       [this, entry] { actions::download(session_, entry); });
        return card(column({row({label("Public data: " + qt(entry.name), "heading"), Part::gap(), download}),
                            paragraph(qt(entry.description)), paragraph(qt(entry.credit), "small")},
                           4));
    }

    void refresh() override {
        recentPaths_ = recentProjects();
        recent_->setTable(recentTable(recentPaths_));
        recent_->setHidden(recentPaths_.empty());
        noRecent_->setHidden(!recentPaths_.empty());
    }

    void surveyTools() {
        surveyor_.run(
            [] { return loadToolbox().map([](const Toolbox& tools) { return std::pair(tools, tools.survey()); }); },
            [this](const auto& survey) {
                if (!survey) {
                    session_.report(survey.error());
                    return;
                }
                std::tie(toolbox_, statuses_) = *survey;
                tools_->setTable(toolTable(statuses_));
                std::vector<std::string> advice;
                for (const ToolStatus& status : statuses_) {
                    if (isMissed(status)) {
                        advice.push_back("To get " + nameOf(status.tool) + ":\n" + status.howToGet);
                    }
                }
                advice_->setSentences(advice, "muted");
            });
    }

    void editToolPaths() {
        auto* dialog = new QDialog(this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle("Tool settings");
        dialog->resize(700, 600);
        const auto paths = std::make_shared<Toolbox::Paths>(toolbox_.chosenPaths());
        QFormLayout* fields = form();
        for (const ToolStatus& status : statuses_) {
            QLineEdit* path = field(qt(nameOf(status.tool)), status.path ? qt(*status.path) : "not found", [] {});
            path->setText(paths->contains(status.tool) ? qt(paths->at(status.tool)) : QString());
            connect(path, &QLineEdit::textEdited, dialog, [paths, tool = status.tool](const QString& text) {
                (*paths)[tool] = text.trimmed().toStdString();
                std::erase_if(*paths, [](const auto& entry) { return entry.second.empty(); });
            });
            addField(*fields, qt(nameOf(status.tool)), path, qt(status.version));
            if (!status.version.empty()) {
                QLabel* version = label(qt(status.version), "small");
                version->setMinimumWidth(1);  // A long one must not widen the form.
                fields->addRow(QString(), version);
            }
        }
        QPushButton* save = button(
            "saveToolPaths", "Save", {}, [dialog] { dialog->accept(); }, "primary");
        save->setDefault(true);
        dialog->setLayout(
            column({paragraph("A tool without a path here is looked for beside this program, then on PATH."),
                    {card(column({scrolling(panel(fields, "", {0, 0, 4, 0}))})), 1},
                    row({Part::gap(), button({}, "Cancel", {}, [dialog] { dialog->reject(); }), save})},
                   kCardSpacing));
        connect(dialog, &QDialog::accepted, this, [this, paths] {
            const Result<void> stored = storeToolPaths(*paths);
            stored ? surveyTools() : session_.report(stored.error());
        });
        dialog->open();
    }

    QStringList recentPaths_;
    Toolbox toolbox_;
    std::vector<ToolStatus> statuses_;
    TableView* recent_ = new TableView(session_, "recentProjects", [](std::int64_t) {});
    QLabel* noRecent_ = paragraph("None yet. The example is the quickest way to a first bitstream.", "muted");
    TableView* tools_ = new TableView(session_, "tools");
    SentenceList* advice_ = new SentenceList("toolAdvice");
    LatestTask surveyor_;
};

}  // namespace

Page* makeStartPage(Session& session, const std::vector<CatalogueEntry>& catalogue) {
    return new StartPage(session, catalogue);
}

}  // namespace softsensor
