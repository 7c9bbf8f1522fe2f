#include <QContextMenuEvent>

#include "charts/chart_view.h"
#include "pdf_probe.h"
#include "search/ranking.h"
#include "window_fixture.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

TEST_F(WindowTest, AGoalLeadsToAFrontAndAVerifiedRecommendation) {
    openExample();
    trainQuickly("3, 5");
    click("goToExplore");
    type("minutes", "0");
    EXPECT_FALSE(find<QPushButton>("search").isEnabled());
    type("minutes", "0,01");
    choose("chip", "iCE40UP5K");
    trigger("least-energy");
    EXPECT_EQ(textOf("goalText"),
              "The goal is the least energy on the iCE40UP5K, with an error within 25 % of the lowest.");
    click("search");
    finishJobs();
    waitUntil("a recommendation", [this] { return textOf("headline").starts_with("Build model"); });
    ASSERT_FALSE(contents().builds.empty());
    const XyChart& chart = std::get<XyChart>(find<ChartView>("frontChart").figure());
    EXPECT_THAT(std::ranges::find(chart.series, "Recommended", &Series::name)->models,
                testing::ElementsAre(session_->modelId()));

    const std::filesystem::path project = session_->project()->path();
    session_->selectModel(1);
    clickCell("front", 0);
    EXPECT_EQ(session_->modelId(), std::ranges::find(chart.series, "Front", &Series::name)->models.front());

    actions::exportReport(*session_, scratch("report.pdf"));
    finishJobs();
    const std::string text = pdfText(scratch("report.pdf"));
    EXPECT_THAT(text.substr(0, text.find('\f')),
                testing::AllOf(HasSubstr("Build model"), HasSubstr("linear fit"), HasSubstr("VHDL matched")));
    EXPECT_THAT(text.substr(text.rfind("To repeat this")), testing::AllOf(HasSubstr("Seeds"), HasSubstr("Yosys")));

    launch();
    window_->openFiles({project});
    waitUntil("the same recommendation", [this] { return textOf("headline").starts_with("Build model"); });
    EXPECT_EQ(find<QLineEdit>("withinPercent").text(), "25");
    click("showChoice");
    EXPECT_EQ(session_->view().page, PageId::Hardware);
}

TEST_F(WindowTest, TheFormSaysWhetherAModelFitsAsTheUserTypes) {
    openExample();
    click("goToTrain");
    const auto expect = [this](const std::string& words) {
        waitUntil(words, [&] { return textOf("gridForecast").find(words) != std::string::npos; });
    };
    expect("XC7S15: fits");
    type("layers", "12");
    type("neurons", "900");
    expect("XC7S15: does not fit");
}

TEST_F(WindowTest, AChosenFoldStaysWithItsModel) {
    openExample();
    trainQuickly("3, 5");
    const ModelId first = session_->model()->id;
    session_->selectFold(1 - session_->fold()->fold);
    actions::removeModel(*session_, *session_->model());
    finishJobs();
    ASSERT_NE(session_->modelId(), first);
    EXPECT_EQ(session_->fold(), bestFold(*session_->model(), session_->dataset()->info));
}

TEST_F(WindowTest, ARightClickOnAPlotOffersToSaveIt) {
    openExample();
    auto* const plot = find<ChartView>("inputPlot").findChild<QWidget*>();
    QAction* offer = nullptr;
    QTimer::singleShot(0, [&offer] {
        if (QWidget* const menu = QApplication::activePopupWidget()) {
            offer = menu->actions().back();
            menu->close();
        }
    });
    QContextMenuEvent click(QContextMenuEvent::Mouse, {50, 50}, plot->mapToGlobal(QPoint(50, 50)));
    QApplication::sendEvent(plot, &click);
    QApplication::processEvents();
    ASSERT_NE(offer, nullptr);
    EXPECT_EQ(offer->objectName(), "pdf");
}

TEST_F(WindowTest, ComparesOnlyWhatIsTicked) {
    openExample();
    trainQuickly("3, 5");
    click("goToCompare");
    const auto expectRows = [this](int rows) {
        waitUntil("the rows", [&] { return find<QAbstractItemView>("blockTable").model()->rowCount() == rows; });
    };
    expectRows(4);
    click("comparedModelsNone");
    clickCell("comparedModels", 1);
    expectRows(1);
    type("comparedModelsFilter", "fp32");
    click("comparedModelsAll");
    expectRows(3);
    type("comparedModelsFilter", "8-bit 4x5, 4x5 fp32");
    click("comparedModelsOnly");
    expectRows(2);
    find<QTabBar>("topics").setCurrentIndex(3);
    waitUntil("a box plot", [this] {
        return std::ranges::any_of(window_->findChildren<ChartView*>("blockChart"), [](const ChartView* view) {
            return std::holds_alternative<BoxChart>(view->figure());
        });
    });
}

}  // namespace
}  // namespace softsensor
