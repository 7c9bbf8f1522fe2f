#include "pages/import_dialog.h"

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QSplitter>
#include <QTreeWidget>

#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/widgets.h"
#include "report/data_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

enum RoleColumn { kName, kKind, kInput, kTarget };

/// A preview without the rows, which may be millions.
struct Understanding {
    std::string rawText;
    std::optional<Error> error;
    TextTable firstRows;
    ReadOptions readAs;
    std::vector<std::pair<std::string, ColumnKind>> columns;
    ColumnRoles roles;
};

Understanding understand(const fs::path& file, const ReadOptions& options) {
    const FilePreview preview = previewFile(file, options);
    if (!preview.table) {
        return {.rawText = preview.rawText, .error = preview.table.error()};
    }
    Understanding found{.rawText = preview.rawText,
                        .firstRows = tablePreview(*preview.table),
                        .readAs = preview.table->readAs,
                        .roles = defaultRoles(*preview.table).value_or(ColumnRoles{})};
    for (const Column& each : preview.table->columns) {
        found.columns.emplace_back(each.name, each.kind);
    }
    return found;
}

Result<std::vector<DatasetInfo>> tryImport(const std::vector<DataSource>& sources) {
    std::vector<DatasetInfo> infos;
    for (const DataSource& source : sources) {
        infos.push_back(TRY(prepareDataset(source)).info);
    }
    return infos;
}

QLayout* captioned(const QString& title, QWidget* editor, const QString& explanation) {
    editor->setToolTip(plainTooltip(explanation));
    editor->setAccessibleName(title);
    return column({label(title, "small"), editor}, 3);
}

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Session& session, actions::Destination destination, std::vector<fs::path> files)
        : QDialog(parent), session_(session), destination_(destination), files_(std::move(files)) {
        setObjectName("importDialog");
        setWindowTitle(files_.size() == 1 ? "Import " + qt(files_.front().filename())
                                          : "Import " + qt(counted(std::ssize(files_), "file")));
        resize(1080, 660);
        QFrame* rawSide = panel(column({label("The file", "heading"), raw_}));
        QFrame* tableSide = panel(column({label("As it is understood", "heading"), table_}));
        verdict_->setObjectName("importVerdict");
        import_->setDefault(true);
        setLayout(column(
            {{card(column({formatRow(), {splitter("import", Qt::Horizontal, {rawSide, 2}, {tableSide, 3}), 1}}, 10)),
              5},
             {row({{rolesCard(), 2}, {datasetCard(), 3}}, kCardSpacing), 4},
             row({Part::gap(), button("cancelImport", "Cancel", {}, [this] { reject(); }), importAndBuild_, import_})},
            kCardSpacing));
        connect(this, &QDialog::finished, this, &ImportDialog::deleteWhenIdle);
        reread();
    }

private:
    QLayout* formatRow() {
        skipLines_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), this));
        return row(
            {{captioned("Encoding", encoding_, "Try another if accented letters look wrong."), 1},
             {captioned("Delimiter", delimiter_, "What stands between two cells."), 1},
             {captioned("Decimal mark", decimal_, "Settles whether 1,234 is a little over one, or over a thousand."),
              1},
             {captioned("Lines to skip", skipLines_, "Title lines above the header."), 1},
             {captioned("Header", header_, "Whether a line names the columns."), 1},
             {captioned("Missing-value codes", missing_,
                        "What your logger writes for no reading, beside empty cells and NaN. "
                        "Separate several codes with semicolons."),
              1}});
    }

    QFrame* rolesCard() {
        roles_->setObjectName("columnRoles");
        roles_->setHeaderLabels({"Column", "Holds", "Input", "Target"});
        roles_->headerItem()->setToolTip(kInput, "A sensor that the circuit will read.");
        roles_->headerItem()->setToolTip(kTarget, "What the circuit will estimate.");
        roles_->setRootIsDecorated(false);
        roles_->setUniformRowHeights(true);
        roles_->header()->setStretchLastSection(false);
        roles_->header()->setDefaultSectionSize(70);
        roles_->header()->setSectionResizeMode(kName, QHeaderView::Stretch);
        connect(roles_, &QTreeWidget::itemChanged, this, &ImportDialog::changeRole);
        return card(column({label("Columns", "heading"), roles_}, 2));
    }

    QFrame* datasetCard() {
        QFormLayout* fields = form();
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

    ReadOptions readOptions() const {
        ReadOptions options{.encoding = encoding_->currentText().toStdString(),
                            .delimiter = optionalChoice<Delimiter>(*delimiter_),
                            .decimal = optionalChoice<DecimalMark>(*decimal_),
                            .hasHeader = optionalChoice<bool>(*header_)};
        if (!skipLines_->text().isEmpty()) {
            options.skipLines = skipLines_->text().toUInt();
        }
        for (const QString& code : missing_->text().split(';', Qt::SkipEmptyParts)) {
            options.missingValues.push_back(code.trimmed().toStdString());
        }
        return options;
    }

    std::vector<std::string> ticked(RoleColumn role) const {
        std::vector<std::string> names;
        for (int index = 0; index < roles_->topLevelItemCount(); ++index) {
            if (roles_->topLevelItem(index)->checkState(role) == Qt::Checked) {
                names.push_back(roles_->topLevelItem(index)->text(kName).toStdString());
            }
        }
        return names;
    }

    bool isOneDataset() const { return files_.size() == 1 || join_->isChecked(); }

    std::vector<DataSource> sources() const {
        DataSource source{.files = files_,
                          .read = readOptions(),
                          .roles = chosenRoles_.value_or(ColumnRoles{}),
                          .split = splitChoice_};
        if (isOneDataset()) {
            source.name = name_->text().trimmed().toStdString();
            return {source};
        }
        std::vector<DataSource> separate;
        for (const fs::path& file : files_) {
            source.files = {file};
            separate.push_back(source);
        }
        return separate;
    }

    void reread() {
        checker_.drop();
        showVerdict("Reading…", "muted");
        reader_.run([file = files_.front(), options = readOptions()] { return understand(file, options); },
                    [this](const Understanding& found) {
                        raw_->setPlainText(qt(found.rawText));
                        table_->setTable(found.firstRows);
                        showGuesses(found.readAs);
                        showRoles(found);
                        readError_ = found.error;
                        check();
                    });
    }

    void showGuesses(const ReadOptions& readAs) {
        const auto showGuess = [](QComboBox& box, const auto& value) {
            const bool isGuess = value && box.currentIndex() == 0;
            box.setItemText(0, isGuess ? "auto: " + box.itemText(static_cast<int>(*value) + 1) : "auto");
        };
        showGuess(*delimiter_, readAs.delimiter);
        showGuess(*decimal_, readAs.decimal);
        showGuess(*header_, readAs.hasHeader);
        skipLines_->setPlaceholderText(readAs.skipLines ? QString("auto: %1").arg(*readAs.skipLines) : "auto");
    }

    /// The user's roles stay for as long as the columns do.
    void showRoles(const Understanding& found) {
        if (std::exchange(columns_, found.columns) == found.columns) {
            return;
        }
        chosenRoles_.reset();
        roles_->clear();
        for (const auto& [name, kind] : found.columns) {
            auto* item = new QTreeWidgetItem({qt(name), qt(nameOf(kind))});
            if (kind == ColumnKind::Number) {
                item->setCheckState(kInput,
                                    std::ranges::count(found.roles.inputs, name) > 0 ? Qt::Checked : Qt::Unchecked);
                item->setCheckState(kTarget,
                                    std::ranges::count(found.roles.targets, name) > 0 ? Qt::Checked : Qt::Unchecked);
            }
            roles_->addTopLevelItem(item);
        }
    }

    void changeRole(QTreeWidgetItem* item, int role) {
        if (item->checkState(role) == Qt::Checked) {
            item->setCheckState(role == kInput ? kTarget : kInput, Qt::Unchecked);
        }
        chosenRoles_ = {.inputs = ticked(kInput), .targets = ticked(kTarget)};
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
        if (readError_) {
            showVerdict(qt(*readError_), "problem");
        } else if (chosenRoles_ && (chosenRoles_->inputs.empty() || chosenRoles_->targets.empty())) {
            showVerdict("Tick at least one input and one target.", "problem");
        } else {
            showVerdict("Checking…", "muted");
            checker_.run(std::bind_front(tryImport, sources()), [this](const auto& infos) {
                infos ? showOutcome(*infos) : showVerdict(qt(infos.error()), "problem");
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

    void showOutcome(const std::vector<DatasetInfo>& infos) {
        QStringList summaries;
        std::vector<std::string> warnings;
        std::vector<std::string> notes;
        for (const DatasetInfo& info : infos) {
            QStringList targets;
            for (const SignalInfo& target : info.targets) {
                targets.append(qt(target.name));
            }
            summaries.append(qt((infos.size() > 1 ? info.name + ": " : "") + datasetSummary(info)) +
                             " The models will predict " + targets.join(", ") + '.');
            warnings.insert(warnings.end(), info.warnings.begin(), info.warnings.end());
            notes.insert(notes.end(), info.notes.begin(), info.notes.end());
        }
        showVerdict(summaries.join('\n'), "", /*canImport=*/true);
        warnings_->setSentences(warnings, "warning");
        notes_->setSentences(notes, "muted");
    }

    void importFiles(bool thenBuild) {
        actions::addData(session_, destination_, sources(), [&session = session_, thenBuild] {
            if (thenBuild && actions::whyNotTrain(session).isEmpty()) {
                actions::trainAndBuild(session);
            }
        });
        accept();
    }

    /// Its destructor would wait for a large file to be read to the end.
    void deleteWhenIdle() {
        reader_.drop();
        checker_.drop();
        if (reader_.isBusy() || checker_.isBusy()) {
            QTimer::singleShot(100, this, &ImportDialog::deleteWhenIdle);
        } else {
            deleteLater();
        }
    }

    Session& session_;
    actions::Destination destination_;
    std::vector<fs::path> files_;
    std::vector<std::pair<std::string, ColumnKind>> columns_;
    std::optional<ColumnRoles> chosenRoles_;  // Until the user changes a role, each file gets its own defaults.
    std::optional<Error> readError_;
    SplitChoice splitChoice_;

    QComboBox* encoding_ = choice("encoding",
                                  {"utf-8", "windows-1252", "windows-1250", "windows-1251", "iso-8859-1", "iso-8859-15",
                                   "utf-16", "shift_jis", "gb18030", "euc-kr"},
                                  [this](int) { reread(); });
    QComboBox* delimiter_ = choice("delimiter", choicesOf<Delimiter>({"auto"}), [this](int) { reread(); });
    QComboBox* decimal_ = choice("decimal", choicesOf<DecimalMark>({"auto"}), [this](int) { reread(); });
    QComboBox* header_ = choice("header", {"auto", "no", "yes"}, [this](int) { reread(); });
    QLineEdit* skipLines_ = field("skipLines", "auto", [this] { reread(); });
    QLineEdit* missing_ = field("missingValues", "such as -200; ERR", [this] { reread(); });
    QPlainTextEdit* raw_ = codeView("rawText");
    TableView* table_ = new TableView(session_, "parsedTable");
    QTreeWidget* roles_ = new QTreeWidget;
    QLineEdit* name_ = field("datasetName", qt(files_.front().stem()), [] {});
    QComboBox* split_ = choice("split", choicesOf<SplitKind>(), [this](int index) { chooseSplit(SplitKind(index)); });
    QCheckBox* join_ =
        checkBox("join", "Join the files into one record, matching columns by name", [this] { check(); });
    QLabel* verdict_ = paragraph();
    SentenceList* warnings_ = new SentenceList;
    SentenceList* notes_ = new SentenceList;
    QPushButton* importAndBuild_ = button("importAndBuild", "Import, train and build",
                                          "Goes straight on to a verified circuit.", [this] { importFiles(true); });
    QPushButton* import_ = button(
        "import", "Import", {}, [this] { importFiles(false); }, "primary");
    LatestTask reader_;
    LatestTask checker_;
};

}  // namespace

void openImportDialog(QWidget* parent, Session& session, actions::Destination destination,
                      const std::vector<fs::path>& files) {
    (new ImportDialog(parent->window(), session, destination, files))->open();
}

void askToImport(QWidget* parent, Session& session, actions::Destination destination) {
    askForFiles(parent, "Import sensor data", kDataFiles,
                std::bind_front(openImportDialog, parent, std::ref(session), destination));
}

}  // namespace softsensor
