#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <set>

#include "base/sha256.h"
#include "charts/chart_view.h"
#include "pdf_probe.h"
#include "report/wording.h"
#include "session/project_places.h"
#include "support/idx_files.h"
#include "support/shared_data.h"
#include "window_fixture.h"
#include "workflow/user_settings.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Counts the window's paints and a timer's ticks while a job runs. A job on the GUI thread would allow neither.
class Pulse : public QObject {
public:
    explicit Pulse(const JobQueue& jobs) : jobs_(jobs) {
        qApp->installEventFilter(this);
        startTimer(20);
    }

    int paints = 0;
    int ticks = 0;
    std::set<std::string> stages;

private:
    bool eventFilter(QObject*, QEvent* event) override {
        paints += event->type() == QEvent::Paint && jobs_.running() != nullptr ? 1 : 0;
        return false;
    }
    void timerEvent(QTimerEvent*) override {
        if (jobs_.running() != nullptr) {
            ++ticks;
            stages.insert(jobs_.running()->progress.stage);
        }
    }

    const JobQueue& jobs_;
};

std::vector<fs::path> filesEndingIn(const fs::path& folder, const std::string& ending) {
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ending) {
            found.push_back(entry.path());
        }
    }
    return found;
}

TEST_F(WindowTest, FiveClicksLeadFromACsvToABitstreamAndAReport) {
    const fs::path csv =
        sharedFile("datasets/DS1.csv").value_or(written("synthetic.csv", syntheticVenturiCsv(Example::Rising)));
    const fs::path out = scratch("hand over");
    fs::create_directory(out);
    const Pulse pulse(session_->jobs());

    click("importFile");
    pick(csv);
    click("importAndBuild");
    finishJobs();
    ASSERT_THAT(notice(), IsEmpty());
    EXPECT_EQ(session_->view().page, PageId::Hardware);
    EXPECT_EQ(find<QAbstractItemView>("builds").model()->rowCount(), 2);
    EXPECT_EQ(std::get<BarChart>(find<ChartView>("resources").figure()).limit, 100);
    click("exportEverything");
    pick(out);
    finishJobs();
    ASSERT_THAT(notice(), HasSubstr("2 VHDL folders and 1 bitstream"));
    EXPECT_EQ(clicks_, 5);
    EXPECT_GT(pulse.paints, 20);
    EXPECT_GT(pulse.ticks, 20);
    EXPECT_GT(pulse.stages.size(), 2);

    const ProjectContents stored = must(must(Project::open(session_->project()->path())).contents());
    EXPECT_EQ(stored.models.size(), 2);
    for (const BuildRecord& build : stored.builds) {
        EXPECT_TRUE(build.verificationAt(VerificationLevel::Rtl)->passed());
    }
    EXPECT_FALSE(filesEndingIn(out, ".vhd").empty());
    const std::string ice40SyncWord = "\x7e\xaa\x99\x7e";
    EXPECT_THAT(must(readFile(filesEndingIn(out, ".bin").at(0))).substr(0, 200), HasSubstr(ice40SyncWord));
    EXPECT_THAT(must(readFile(filesEndingIn(out, ".csv").at(0))), AllOf(HasSubstr("iCE40UP5K"), HasSubstr("XC7S15")));
    const fs::path pdf = filesEndingIn(out, ".pdf").at(0);
    EXPECT_THAT(pdfText(pdf), AllOf(HasSubstr("iCE40UP5K"), HasSubstr("XC7S15"), HasSubstr("4x10")));
    EXPECT_LT(pdfText(pdf).rfind("board.", pdfText(pdf).find('\f')), std::string::npos)
        << "the summary takes two pages";
    EXPECT_EQ(pdfImageCount(pdf), 0);
}

TEST_F(WindowTest, ReopeningFindsEverythingAsItWas) {
    openExample();
    const fs::path unnamed = session_->project()->path();
    trainQuickly("6, 8");
    clickCell("models", 2);
    const ModelId chosen = session_->model()->id;
    click("saveAs");
    pick(scratch("pompe été.ssproj"));
    finishJobs();
    EXPECT_FALSE(fs::exists(unnamed));
    click("goToHardware");
    click("xc7s15");
    type("lanes", "3");
    const Grid grid = session_->grid();

    launch();
    clickCell("recentProjects", 0);
    finishJobs();
    EXPECT_EQ(session_->project()->path(), scratch("pompe été.ssproj"));
    EXPECT_EQ(contents().models.size(), 4);
    EXPECT_EQ(session_->model()->id, chosen);
    EXPECT_EQ(session_->grid(), grid);
    EXPECT_EQ(find<QLineEdit>("lanes").text(), "3");
    EXPECT_FALSE(find<QAbstractButton>("xc7s15").isChecked());
    click("goToTrain");
    EXPECT_EQ(find<QLineEdit>("neurons").text(), "6, 8");
}

TEST_F(WindowTest, CancellingKeepsFinishedRunsAndIsNoError) {
    openExample();
    click("goToTrain");
    trigger("paperGrid");
    choose("history", "none");
    EXPECT_THAT(textOf("gridSize"), HasSubstr("64 models"));
    click("train");
    const auto finishedFolds = [](const ProjectContents& project) {
        std::size_t count = 0;
        for (const ModelRecord& model : project.models) {
            count += model.folds.size();
        }
        return count;
    };
    const auto& loss = find<ChartView>("lossChart");
    waitUntil("a finished run", [&] { return finishedFolds(contents()) > 0; });
    const std::size_t seen = finishedFolds(contents());
    EXPECT_FALSE(std::get<XyChart>(loss.figure()).series.at(0).y.empty());
    click("cancelJobs");
    finishJobs();

    EXPECT_EQ(session_->jobs().jobs().back().state, JobState::Cancelled);
    EXPECT_THAT(notice(), IsEmpty());
    const ProjectContents stored = must(session_->project()->contents());
    EXPECT_GE(finishedFolds(stored), seen);
    EXPECT_EQ(finishedFolds(contents()), finishedFolds(stored));
    EXPECT_FALSE(std::ranges::all_of(stored.models, &ModelRecord::isFinished));
}

TEST_F(WindowTest, ClosingOnARunningJobAsksFirst) {
    session_->jobs().submit("Wait", [](const JobContext& job) -> Result<Finish> {
        while (!job.stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return cancelled();
    });
    EXPECT_FALSE(window_->close());
    EXPECT_EQ(session_->jobs().jobs().back().state, JobState::Running);
    click("confirm");
    finishJobs();
    EXPECT_FALSE(window_->isVisible());
}

TEST_F(WindowTest, BadFilesShowTheirMessageAndLoseNothing) {
    openExample();
    const fs::path project = session_->project()->path();
    window_->openFiles({written("damaged.ssproj", "not a project")});
    finishJobs();
    EXPECT_THAT(notice(), HasSubstr("damaged.ssproj"));
    window_->openFiles({written("study.yaml", "\nno_such_key: 1\n")});
    finishJobs();
    EXPECT_THAT(notice(), HasSubstr("study.yaml:2"));
    window_->openFiles({written("words.csv", "one,two\nthree,four\n")});
    waitUntil("the verdict", [this] { return textOf("importVerdict").find("words.csv") != std::string::npos; });
    EXPECT_FALSE(find<QPushButton>("import").isEnabled());
    click("cancelImport");
    EXPECT_EQ(session_->project()->path(), project);
    EXPECT_EQ(contents().datasets.size(), 1);
}

TEST_F(WindowTest, ADroppedFileIsImportedWithTheUsersChoicesAndNamesStayText) {
    std::string text = "<b>level</b>;flow;spare\n";
    for (int row = 0; row < 400; ++row) {
        text += std::to_string(row == 7 ? -200 : row % 37) + ",5;" + std::to_string(row % 11) + ";" +
                std::to_string(row) + "\n";
    }
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(qt(written("logger.csv", text)))});
    QDragEnterEvent enter({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &enter);
    QApplication::sendEvent(window_.get(), &drop);
    constexpr int kTargetColumn = 3;
    clickCell("columnRoles", 2, kTargetColumn);
    EXPECT_THAT(textOf("importVerdict"), HasSubstr("one target"));
    clickCell("columnRoles", 1, kTargetColumn);
    EXPECT_EQ(find<QComboBox>("delimiter").currentText(), "auto: semicolon");
    for (const auto& [column, typed] : {std::pair(0, "Flow rate"), {1, "l/s"}}) {
        clickCell("columnRoles", 1, column);
        auto* editor = find<QAbstractItemView>("columnRoles").findChildren<QLineEdit*>().back();
        QTest::keyClicks(editor, typed);
        QTest::keyClick(editor, Qt::Key_Return);
        QTest::qWait(0);
    }
    QTest::keyClick(&find<QAbstractItemView>("columnRoles"), Qt::Key_Return);
    QTest::keyClick(find<QAbstractItemView>("columnRoles").findChildren<QLineEdit*>().back(), Qt::Key_Escape);
    type("skipLines", "999");
    waitUntil("the refusal", [this] { return !find<QAbstractItemView>("columnRoles").isEnabled(); });
    type("skipLines", "0");
    type("missingValues", "-200,5");
    type("datasetName", "<i>R&D</i>");
    choose("split", "forward");
    click("import");
    finishJobs();

    const DatasetInfo& info = contents().datasets.at(0).info;
    EXPECT_EQ(info.name, "<i>R&D</i>");
    ASSERT_EQ(info.inputs.size(), 1);
    EXPECT_EQ(info.inputs[0].name, "<b>level</b>");
    EXPECT_EQ(labelOf(info.targets.at(0)), "Flow rate (l/s)");
    EXPECT_EQ(info.rowCount, 399);
    EXPECT_EQ(info.splitKind, SplitKind::Forward);
    for (const QLabel* each : window_->findChildren<QLabel*>()) {
        EXPECT_TRUE(!each->text().contains('<') || each->textFormat() == Qt::PlainText) << each->text().toStdString();
    }
}

TEST_F(WindowTest, AStudyOpensWithItsDataAndEveryPageWorksBeforeTraining) {
    written("flume.csv", syntheticVenturiCsv(Example::Wandering));
    click("openStudy");
    pick(written("study.yaml", studyYaml({.data = {{.files = {"flume.csv"}}, {.example = Example::Rising}},
                                          .grid = {.neurons = {7}},
                                          .hardware = {.scope = BuildScope::All}})));
    finishJobs();
    EXPECT_EQ(find<QLineEdit>("neurons").text(), "7");
    EXPECT_THAT(textOf("gridSize"), HasSubstr("each of 2 data sets"));
    click("goToHardware");
    EXPECT_EQ(find<QComboBox>("scope").currentText(), "every quantised model");
    EXPECT_THAT(find<QPushButton>("build").toolTip().toStdString(), HasSubstr("Train a model"));
    for (const char* page : {"goToResults", "goToReport"}) {
        click(page);
        click("nextStep");
        EXPECT_EQ(session_->view().page, PageId::Train);
    }
    click("goToData");
    click("removeDataset");
    click("confirm");
    waitUntil("one data set left", [this] { return contents().datasets.size() == 1; });
    EXPECT_THAT(textOf("datasetSummary"), HasSubstr("1,800 rows"));
}

TEST(WritePdf, FailsWithAMessageAndLeavesNoFile) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    const fs::path out = folder.path() / "report.pdf";
    QProcess studio;
    studio.start(qt(must(Toolbox().find(Tool::Studio))), {"--write-pdf", qt(out), qt(folder.path() / "absent.ssproj")});
    ASSERT_TRUE(studio.waitForFinished(-1));
    EXPECT_EQ(studio.exitCode(), 1);
    EXPECT_THAT(studio.readAllStandardError().toStdString(), HasSubstr("absent.ssproj"));
    EXPECT_FALSE(fs::exists(out));
}

TEST_F(WindowTest, TheCatalogueDownloadsOnlyOnAClick) {
    const std::string text = syntheticVenturiCsv(Example::Cycling);
    launch({{.name = "Local", .url = "file://" + written("served.csv", text).string(), .sha256 = sha256(text)}});
    auto& tools = find<QAbstractItemView>("tools");
    waitUntil("the start page complete", [&] { return tools.model()->rowCount() > 0; });
    EXPECT_TRUE(session_->jobs().jobs().empty());
    EXPECT_FALSE(fs::exists(downloadFolder() / "Local.csv"));
    click("downloadLocal");
    finishJobs();
    EXPECT_EQ(must(readFile(downloadFolder() / "Local.csv")), text);
    EXPECT_EQ(contents().datasets.at(0).info.name, "Local");
}

TEST_F(WindowTest, TheFormNamesMistakesAsTheyAreTypedAndRoundTripsThroughAStudy) {
    click("goToTrain");
    click("nextStep");
    openExample();
    click("goToTrain");
    type("bits", "8, x");
    EXPECT_THAT(textOf("gridSize"), HasSubstr("Bits"));
    EXPECT_FALSE(find<QPushButton>("train").isEnabled());
    EXPECT_THAT(find<QPushButton>("trainAndBuild").toolTip().toStdString(), HasSubstr("Correct the form"));
    type("bits", "8 6 4");
    type("hidden", "12, 5");
    EXPECT_THAT(textOf("gridSize"), HasSubstr("3 models"));
    trigger("saveStudy");
    pick(scratch("mine.yaml"));
    trigger("paperGrid");
    trigger("loadStudy");
    pick(scratch("mine.yaml"));
    finishJobs();
    EXPECT_EQ(find<QLineEdit>("hidden").text(), "12, 5");
    EXPECT_THAT(session_->grid().bits, ElementsAre(8, 6, 4));
}

TEST_F(WindowTest, ResultsShareOneSelectionAndCanBeSaved) {
    openExample();
    auto* table = window_->findChild<QAbstractItemView*>("models");
    const QAbstractItemModelTester tester(table->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    trainQuickly("6");
    ASSERT_FALSE(session_->model()->spec.isFloat());
    click("predict");
    pick(written("new.csv", "Messung f\xFCr Linie 2\n" + syntheticVenturiCsv(Example::Cycling)));
    waitUntil("the refusal", [this] { return textOf("predictVerdict").find("new.csv") != std::string::npos; });
    EXPECT_FALSE(find<QPushButton>("predictFile").isEnabled());
    choose("encoding", "windows-1252");
    click("predictFile");
    pick(scratch("predicted.csv"));
    finishJobs();
    constexpr int kLinesOfUnits = 1;
    EXPECT_EQ(std::ranges::count(must(readFile(scratch("predicted.csv"))), '\n'),
              std::ranges::count(syntheticVenturiCsv(Example::Cycling), '\n') - kLinesOfUnits);

    find<QTabWidget>("resultTabs").setCurrentIndex(1);
    find<ChartView>("heatmap");
    auto* floatMap = window_->findChild<ChartView*>("heatmap");
    QTest::qWait(0);
    QTest::mouseClick(floatMap->childAt(floatMap->rect().center()), Qt::LeftButton);
    EXPECT_TRUE(session_->model()->spec.isFloat());
    trigger("csv", table);
    pick(scratch("models.csv"));
    EXPECT_THAT(must(readFile(scratch("models.csv"))),
                HasSubstr(table->currentIndex().data().toString().toStdString()));
    trigger("png", floatMap);
    pick(scratch("map.png"));
    EXPECT_FALSE(QImage(qt(scratch("map.png"))).isNull());
    click("goToHardware");
    EXPECT_THAT(find<QPushButton>("build").toolTip().toStdString(), HasSubstr("FP32"));
}

TEST_F(WindowTest, VhdlCanBeReadVerifiedAndExportedAndAMissingToolIsNamed) {
    openExample();
    trainQuickly("4");
    click("goToHardware");
    click("xc7s15");
    click("generate");
    click("exportVhdl");
    EXPECT_TRUE(find<QPlainTextEdit>("designText").toPlainText().contains("entity"));
    pick(folder_.path());
    trigger("verify-rtl");
    finishJobs();
    EXPECT_FALSE(filesEndingIn(folder_.path(), ".vhd").empty());
    EXPECT_TRUE(contents().builds.at(0).verifications.at(0).passed());

    click("goToStart");
    clickCell("tools", 0);  // Waits for the survey.
    click("toolSettings");
    type("yosys", qt(scratch("absent")));
    click("saveToolPaths");
    click("goToHardware");
    click("synthesise");
    finishJobs();
    EXPECT_THAT(notice(), AllOf(HasSubstr("yosys"), HasSubstr("absent")));
    must(storeToolPaths({}));
}

TEST_F(WindowTest, ApproximatesAModelAndShowsWhatThatCost) {
    openExample();
    trainQuickly("6");
    click("goToDigits");
    type("digits", "9");
    EXPECT_THAT(textOf("conversionCount"), HasSubstr("cannot keep 9 digits"));
    type("digits", "2, 1");
    click("fine-tuned");
    click("approximate");
    finishJobs();
    EXPECT_EQ(find<QAbstractItemView>("approximations").model()->rowCount(), 1 + 2 * 2);
    EXPECT_THAT(std::get<BarChart>(find<ChartView>("errorByDigits").figure()).categories,
                ElementsAre("k = 2", "k = 1"));
    EXPECT_THAT(std::get<BarChart>(find<ChartView>("digitCounts").figure()).categories,
                ElementsAre("0 digits", "1 digit"));
}

TEST_F(WindowTest, ShowsImagesAndAClassifiersConfusion) {
    must(writeFiles(scratch("stripes"), stripeImages(120, 30)));
    window_->openFiles({scratch("stripes")});
    finishJobs();
    clickCell("signals", 2);
    EXPECT_THAT(std::get<ImageSheet>(find<ChartView>("classExamples").figure()).title, HasSubstr("Class 2"));
    click("goToTrain");
    click("train");
    finishJobs();
    trigger("quantise-4-plain");
    finishJobs();
    EXPECT_EQ(session_->model()->spec.bits, 4);
    const ChartView& chart = find<ChartView>("predictionOverTime");
    waitUntil("the confusion matrix", [&] { return std::holds_alternative<Heatmap>(chart.figure()); });
    EXPECT_EQ(std::get<Heatmap>(chart.figure()).cells.size(), 9);
}

}  // namespace
}  // namespace softsensor
