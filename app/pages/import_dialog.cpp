#include "pages/import_dialog.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QScrollArea>

#include "pages/column_list.h"
#include "pages/dialogs.h"
#include "pages/reading_dialog.h"
#include "report/data_figures.h"
#include "report/wording.h"
#include "session/large_value.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

using Prepared = std::shared_ptr<std::vector<PreparedDataset>>;

/// One source has all the tables, or else each has its own.
Result<Prepared> prepare(const std::vector<DataSource>& sources, const std::shared_ptr<const FilePreview>& preview) {
    std::vector<PreparedDataset> prepared;
    for (const DataSource& source : sources) {
        prepared.push_back(
            TRY(prepareDataset(source, std::span(preview->tables).subspan(prepared.size(), source.files.size()))));
    }
    return shareLarge(std::move(prepared));
}

class ImportDialog : public ReadingDialog {
public:
    ImportDialog(QWidget* parent, Session& session, actions::Destination destination, std::vector<fs::path> files)
        : ReadingDialog(parent, session, std::move(files)), destination_(destination) {
        setObjectName("importDialog");
        setWindowTitle(files_.size() == 1 ? "Import " + qt(files_.front().filename())
                                          : "Import " + qt(counted(std::ssize(files_), "file")));
        resize(1080, 660);
        verdict_->setObjectName("importVerdict");
        import_->setDefault(true);
        QFrame* columns = card(column(
            {row({label("Columns", "heading"), Part::gap(), label("Click a name or a unit to change it.", "small")}),
             columns_},
            2));
        setLayout(column(
            {{previewCard(), 5},
             {row({{columns, 1}, {datasetCard(), 1}}, kCardSpacing), 4},
             row({Part::gap(), button("cancelImport", "Cancel", {}, [this] { reject(); }), importAndBuild_, import_})},
            kCardSpacing));
        reread();
    }

private:
    enum class Then { Stop, Build };

    QFrame* datasetCard() {
        QFormLayout* fields = form();
        name_->setMaximumWidth(split_->maximumWidth());
        addField(*fields, "Name", name_, "The data set's name in the project and the report.");
        addField(*fields, "Split", split_,
                 "Which rows train, validate and test. Blocks keep neighbouring rows together, all over the record. "
                 "Forward tests on the end of the record. Shuffled rows flatter any time series.");
        if (files_.size() > 1) {
            fields->addRow(QString(), join_);
        } else {
            join_->setParent(this);
            join_->hide();
        }
        return card(column({label("Data set", "heading"),
                            fields,
                            {scrolling(panel(column({verdict_, warnings_, notes_, Part::gap()}, 4))), 1}}));
    }

    bool isOneDataset() const { return files_.size() == 1 || join_->isChecked(); }

    std::vector<DataSource> sources() const {
        DataSource source{.files = files_,
                          .read = readOptions(),
                          .roles = columns_->chosenRoles().value_or(ColumnRoles{}),
                          .split = splitChoice_,
                          .labels = columns_->labelsFor(preview_->tables.front())};
        if (isOneDataset()) {
            source.name = name_->text().trimmed().toStdString();
            return {source};
        }
        std::vector<DataSource> separate;
        for (const fs::path& file : files_) {
            source.files = {file};
            source.labels = columns_->labelsFor(preview_->tables[separate.size()]);
            separate.push_back(source);
        }
        return separate;
    }

    void follow(const Preview& preview) override {
        preview_ = preview;
        if (preview && !preview->tables.empty()) {
            columns_->showColumnsOf(preview->tables.front());
        }
        columns_->setEnabled(!preview || !preview->tables.empty());
        check();
    }

    void chooseSplit(SplitKind kind) {
        if (kind != SplitKind::File) {
            splitChoice_ = {.kind = kind};
            check();
            return;
        }
        split_->setCurrentIndex(static_cast<int>(splitChoice_.kind));  // Until a file is chosen.
        askForFile(this, "Choose a split file, with the columns row and role", kDataFiles,
                   [this](const fs::path& file) {
                       splitChoice_ = {.kind = SplitKind::File, .file = file};
                       split_->setItemText(static_cast<int>(SplitKind::File), "file: " + qt(file.filename()));
                       split_->setCurrentIndex(static_cast<int>(SplitKind::File));
                       check();
                   });
    }

    void check() {
        checker_.drop();
        name_->setEnabled(isOneDataset());
        prepared_.reset();
        awaitedImport_.reset();
        const std::optional<ColumnRoles>& roles = columns_->chosenRoles();
        if (!preview_) {
            showVerdict("Reading…", "muted");
        } else if (preview_->error) {
            showVerdict(qt(*preview_->error), "problem");
        } else if (roles && (roles->inputs.empty() || roles->targets.empty())) {
            showVerdict("Tick at least one input and one target.", "problem");
        } else {
            // A click on a button also ends the editing of a name, and must not be lost to the check that follows.
            showVerdict("Checking…", "muted", /*canImport=*/true);
            checker_.run(std::bind_front(prepare, sources(), preview_), [this](const auto& prepared) {
                prepared_ = prepared.value_or(nullptr);
                prepared ? showOutcome() : showVerdict(qt(prepared.error()), "problem");
                if (prepared && awaitedImport_) {
                    importFiles(*awaitedImport_);
                }
            });
        }
    }

    void showVerdict(const QString& text, const char* role, bool canImport = false) {
        verdict_->setText(text);
        setRole(*verdict_, role);
        warnings_->hide();
        notes_->hide();
        for (QPushButton* each : {import_, importAndBuild_}) {
            setAvailable(*each, canImport ? QString() : text);
        }
    }

    void showOutcome() {
        QStringList summaries;
        std::vector<std::string> warnings;
        std::vector<std::string> notes;
        for (const auto& [info, rows] : *prepared_) {
            QStringList targets;
            for (const SignalInfo& target : info.targets) {
                targets.append(qt(target.name));
            }
            summaries.append(qt((prepared_->size() > 1 ? info.name + ": " : "") + datasetSummary(info)) +
                             " The models will predict " + targets.join(", ") + '.');
            warnings.insert(warnings.end(), info.warnings.begin(), info.warnings.end());
            notes.insert(notes.end(), info.notes.begin(), info.notes.end());
        }
        showVerdict(summaries.join('\n'), "", /*canImport=*/true);
        warnings_->setSentences(warnings, "warning");
        notes_->setSentences(notes, "muted");
    }

    void importFiles(Then next) {
        columns_->finishEditing();
        if (!prepared_) {
            awaitedImport_ = next;
            return;
        }
        if (isOneDataset()) {
            prepared_->front().info.name = datasetNameOf(sources().front());  // Typing it prepares nothing anew.
        }
        actions::addPreparedData(session_, destination_, prepared_, [&session = session_, next] {
            if (next == Then::Build && actions::whyNotTrain(session).isEmpty()) {
                actions::trainAndBuild(session);
            }
        });
        accept();
    }

    actions::Destination destination_;
    Preview preview_;
    Prepared prepared_;  // What the verdict is about, and what is imported.
    std::optional<Then> awaitedImport_;
    SplitChoice splitChoice_;

    ColumnList* columns_ = new ColumnList([this] { check(); });
    QLineEdit* name_ = field("datasetName", qt(files_.front().stem()), [] {});
    QComboBox* split_ = choice("split", choicesOf<SplitKind>(), [this](int index) { chooseSplit(SplitKind(index)); });
    QCheckBox* join_ =
        checkBox("join", "Join the files into one record, matching columns by name", [this] { check(); });
    QLabel* verdict_ = paragraph();
    SentenceList* warnings_ = new SentenceList;
    SentenceList* notes_ = new SentenceList;
    QPushButton* importAndBuild_ =
        button("importAndBuild", "Import, train and build", "Goes straight on to a verified circuit.",
               [this] { importFiles(Then::Build); });
    QPushButton* import_ = button(
        "import", "Import", {}, [this] { importFiles(Then::Stop); }, "primary");
};

}  // namespace

void openImportDialog(QWidget* parent, Session& session, actions::Destination destination,
                      const std::vector<fs::path>& files) {
    (new ImportDialog(parent, session, destination, files))->open();
}

void askToImport(QWidget* parent, Session& session, actions::Destination destination) {
    askForFiles(parent, "Import sensor data", kDataFiles,
                std::bind_front(openImportDialog, parent, std::ref(session), destination));
}

}  // namespace softsensor
