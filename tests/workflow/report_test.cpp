#include "report/report.h"

#include <gmock/gmock.h>

#include "data/table_reader.h"
#include "report/comparison.h"
#include "report/csv_export.h"
#include "report/grid_sections.h"
#include "report/hardware_figures.h"
#include "report/wording.h"
#include "workflow/reporting.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

TEST(Wording, RoundsToSignificantDigits) {
    EXPECT_EQ(formatNumber(63.951), "63.95");
    EXPECT_EQ(formatNumber(0.011749, 3), "0.0117");
    EXPECT_EQ(formatNumber(-146100.4), "-146,100");
    EXPECT_EQ(formatNumber(0), "0");
    EXPECT_EQ(formatNumber(1.5e-9), "1.5e-09");
}

TEST(Report, ShowsEachModelInItsCellOfTheHeatmap) {
    const Scratch scratch;
    const ProjectContents contents = must(trainedProject(scratch / "a.ssproj").contents());
    const Heatmap map = errorHeatmap(contents, 1, 8, Metric::TestMse, 0);
    EXPECT_THAT(map.columns, ElementsAre("4", "6"));
    ASSERT_EQ(map.cells.size(), 2);
    for (const HeatmapCell& cell : map.cells) {
        const ModelRecord& model = *contents.model(cell.model.value());
        EXPECT_EQ(model.spec.bits, 8);
        EXPECT_EQ(map.columns[cell.column], std::to_string(model.spec.hidden[0]));
        EXPECT_DOUBLE_EQ(cell.value.value, (model.folds[0].scores.test[0].mse + model.folds[1].scores.test[0].mse) / 2);
    }
}

TEST(Report, NeverShowsAnUnknownAsZero) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "a.ssproj");
    const PowerEstimate power{.staticMw = 1, .dynamicMw = 2};
    must(project.storeSynthesis(
        {2, 0, "ice40up5k"}, "=UP5K", "",
        {.fits = true, .resources = {{Resource::Luts, 10, 40}}, .clockMhz = 16, .cycles = 32, .power = power}));
    must(project.storeSynthesis(
        {2, 0, "xc7s15"}, "XC7S15", "",
        {.problem = Error{.cause = "too big"}, .resources = {{Resource::Luts, 60, 40}}, .clockMhz = 100}));
    const ProjectContents contents = must(project.contents());

    const Table table = must(parseTable("report.csv", comparisonCsv(contents)));
    const auto column = [&](const char* name) { return table.columns.at(columnNamed(table, name).value()); };
    EXPECT_THAT(column("device").firstCells, ElementsAre("", "'=UP5K", "XC7S15", "", ""));
    EXPECT_THAT(column("luts_percent").values, ElementsAre(IsNan(), 25, 150, IsNan(), IsNan()));
    EXPECT_THAT(column("energy_uj").values, ElementsAre(IsNan(), 0.006, IsNan(), IsNan(), IsNan()));
    EXPECT_THAT(column("power_origin").firstCells, ElementsAre("", "estimated", "", "", ""));
    EXPECT_EQ(costChart(contents, contents.builds, Cost::Latency).series.size(), 1);
    EXPECT_FALSE(resourceChart(contents, contents.builds).series.at(0).bars.at(1));
}

TEST(Report, ASavedTableKeepsAnUnusualOrigin) {
    const TextTable table{{{"mW, estimated"}},
                          {{{withOrigin(numberCell(2.5), Origin::Estimated, Origin::Estimated)}},
                           {{withOrigin(numberCell(3.5, 2), Origin::Imported, Origin::Estimated)}}}};
    EXPECT_EQ(tableCsv(table), "\"mW, estimated\"\n2.5\n\"3.5, imported\"\n");
}

TEST(Report, SaysThatItsDataIsSyntheticAndThatNothingWasMeasured) {
    const Scratch scratch;
    EXPECT_THAT(messageOf(composeReport(exampleProject(scratch / "a.ssproj"))), HasSubstr("nothing to report yet"));
    std::string prose;
    const Document report = must(composeReport(trainedProject(scratch / "b.ssproj")));
    for (const DocumentBlock& block : report.blocks) {
        prose += std::holds_alternative<Paragraph>(block) ? std::get<Paragraph>(block).text : "";
    }
    EXPECT_THAT(prose, HasSubstr("synthetic"));
    EXPECT_THAT(prose, HasSubstr("measured on a board"));
}

TEST(Report, ThinsALongLineButKeepsItsPeaksAndItsLongBreaks) {
    Series line;
    for (int row = 0; row < 100'000; ++row) {
        line.x.push_back(row);
        line.y.push_back(row == 777 ? 9 : row == 778 ? -9 : row % 2 == 0 || row / 1000 == 50 ? NAN : 1.0);
    }
    XyChart chart{.series = {line}};
    thinLines(chart);
    const Series& thin = chart.series[0];
    EXPECT_LE(thin.x.size(), 4002);
    EXPECT_EQ(thin.x.back(), 99'999);
    EXPECT_TRUE(std::ranges::is_sorted(thin.x));
    EXPECT_THAT(thin.y, testing::IsSupersetOf({9, -9}));
    EXPECT_THAT(thin.y, testing::Contains(IsNan()).Times(1000 / 50 + 1));  // And the first point.
    EXPECT_THAT(visiblePart(line, 776.5, 778).x, ElementsAre(776, 777, 778, 779));
    EXPECT_THAT(visiblePart(line, 1e6, 2e6).x, ElementsAre(99'999));
    EXPECT_THAT(visiblePart({}, 0, 1).x, testing::IsEmpty());
}

TEST(Report, MarksWhereTrainingBeginsToRound) {
    const Scratch scratch;
    const Project project = trainedProject(scratch / "a.ssproj");
    const auto bandsOf = [&](ModelId model) {
        return lossChart(must(project.loadLossCurve(model, 0)), "", must(project.contents()).datasets[0].info)
            .bands.at(0)
            .ranges;
    };
    EXPECT_THAT(bandsOf(1), testing::IsEmpty());
    EXPECT_THAT(bandsOf(2), ElementsAre(testing::Pair(12.5, 20.5)));  // Three fifths of the epochs are in FP32.
}

TEST(Report, WarnsOfAModelThatBeatsNoGuess) {
    const Scratch scratch;
    ProjectContents contents = must(trainedProject(scratch / "a.ssproj").contents());
    for (FoldSummary& fold : contents.models[1].folds) {
        fold.scores.test[0].mse = 1e9;
    }
    const Document report = writeReport(contents, {{.feature = {2, 0}, .predictions = {{}}}});
    EXPECT_THAT(std::get<Paragraph>(report.blocks.at(1)).text, HasSubstr("do not rely on it"));
}

TEST(Report, PairsModelsThatDifferInOneSettingAndMapsThemApart) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "a.ssproj");
    Grid other = quickGrid();
    other.training.recipe = Recipe::Paper;
    EXPECT_EQ(countTrained(must(project.contents()), {.grid = other}), 0);
    must(trainModels(project, {.grid = other}, {}, {}, {}));
    const ProjectContents contents = must(project.contents());
    other.neurons = {6, 7};
    EXPECT_EQ(countTrained(contents, {.grid = other}), 2);

    DocumentBlocks blocks;
    addSideBySide(blocks, contents);
    const auto& chart = std::get<BarChart>(std::get<FigureRow>(blocks.back()).figures.front());
    EXPECT_THAT(chart.categories, ElementsAre("4x4 FP32", "4x4 8-bit", "4x6 FP32", "4x6 8-bit"));
    EXPECT_EQ(chart.series.size(), 2);
    const HeatmapSheet sheet = heatmapSheet(contents, other.training, Metric::TestMse, 0);
    EXPECT_THAT(sheet.title, HasSubstr("paper recipe"));
    EXPECT_EQ(contents.model(sheet.rows.at(0).at(0).cells.at(0).model.value())->spec.training.recipe, Recipe::Paper);
}

TEST(Report, NeverCallsACircuitReadyThatFailedOnABoard) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "a.ssproj");
    must(project.storeSynthesis({2, 0, "ice40up5k"}, "UP5K", "",
                                {.fits = true, .clockMhz = 16, .cycles = 32, .products = {{kBitstreamFile, "bits"}}}));
    const auto prose = [&] {
        std::string text;
        for (const DocumentBlock& block : must(composeReport(project)).blocks) {
            text += std::holds_alternative<Paragraph>(block) ? std::get<Paragraph>(block).text : "";
        }
        return text;
    };
    EXPECT_THAT(prose(), testing::AllOf(HasSubstr("Ready for the UP5K"), HasSubstr("Nothing here was measured")));
    must(
        project.storeSetting("board 1", R"({"power": null, "outputs": {"file": "log.csv", "vectors": 9, "mismatches": 2,
        "firstMismatch": "", "largestDifference": 1, "testMse": null, "simulatedTestMse": null, "logged": [], "simulated": []}})"));
    EXPECT_THAT(prose(), testing::AllOf(HasSubstr("2 of 9 results are wrong"), testing::Not(HasSubstr("Ready for")),
                                        testing::Not(HasSubstr("Nothing here"))));
}

}  // namespace
}  // namespace softsensor
