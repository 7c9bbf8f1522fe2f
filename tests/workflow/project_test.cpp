#include <gmock/gmock.h>
#include <sqlite3.h>

#include "project/database.h"
#include "report/csv_export.h"
#include "search/ranking.h"
#include "workflow/reporting.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

void tamper(const fs::path& path, const char* sql) {
    sqlite3* connection = nullptr;
    sqlite3_open(path.c_str(), &connection);
    EXPECT_EQ(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(connection);
}

std::string resultsOf(const Project& project) {
    return comparisonCsv(must(project.contents()));
}

TEST(Project, ACopyGivesTheSameDataResultsAndVhdl) {
    const Scratch scratch;
    Project original = trainedProject(scratch / "a.ssproj");
    const Grid grid{.hidden = {3, 2}, .widths = {.inputBits = 12}, .training = {.recipe = Recipe::Paper}};
    must(storePlan(original, grid, {.lanes = 4}));
    const BuildRequest request{{2}, "ice40up5k"};
    const Verification check{.simulator = "a\"; DROP TABLE runs; --", .vectors = 5, .cycles = 9};
    must(original.storeVerification({2, 0, "ice40up5k"}, "iCE40UP5K", "key", check));
    must(original.saveCopy(scratch / "b.ssproj"));

    const Project copy = must(Project::open(scratch / "b.ssproj"));
    EXPECT_EQ(must(copy.loadDataset(1)), must(prepareDataset({.example = Example::Rising})).dataset);
    EXPECT_EQ(resultsOf(copy), resultsOf(original));
    EXPECT_EQ(must(designModel(copy, request)).files, must(designModel(original, request)).files);
    EXPECT_EQ(must(loadPlan(copy)).grid, grid);
    EXPECT_EQ(must(copy.contents()).builds.at(0).verifications.at(0).simulator, check.simulator);
}

// Never write this file again: it stands for the projects that users have saved.
TEST(Project, SeesWhatAnotherProgramAddsAndRemoves) {
    const Scratch scratch;
    const Project watcher = trainedProject(scratch / "a.ssproj");
    ASSERT_EQ(must(watcher.contents()).models.size(), 4);
    Project other = must(Project::open(scratch / "a.ssproj"));
    const ModelSpec spec = must(other.contents()).models.back().spec;
    must(other.removeModel(1));
    const ModelId longer = must(other.addModels(1, {&spec, 1}, 3)).front();
    EXPECT_EQ(must(watcher.contents()).model(longer)->folds.size(), 2);
    must(trainSpecs(other, {{1, {spec}, 3}}, 1, {}, {}, {}));
    EXPECT_EQ(must(watcher.contents()).model(longer)->folds.size(), 3);
    EXPECT_EQ(must(watcher.contents()).model(1), nullptr);
}

TEST(Project, TheSameRowsImportedAgainBringTheirCorrectedSettings) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    EXPECT_EQ(must(importDataset(project, {.example = Example::Rising, .read = {.missingValues = {"-200"}}})), 1);
    EXPECT_THAT(must(project.contents()).datasets.at(0).info.missingValues, testing::ElementsAre("-200"));
}

TEST(Project, AnExceptionInATransactionLosesNoLaterChange) {
    const Scratch scratch;
    exampleProject(scratch / "a.ssproj");
    {
        const std::unique_ptr<Database> database = must(Database::open(scratch / "a.ssproj"));
        const auto runOutOfMemory = []() -> Result<void> { throw std::bad_alloc(); };
        EXPECT_THROW(static_cast<void>(database->transaction(Database::Access::Write, runOutOfMemory)), std::bad_alloc);
        must(database->run("INSERT INTO settings VALUES ('later', 'kept')", {}));
    }
    EXPECT_EQ(must(must(Project::open(scratch / "a.ssproj")).setting("later")), "kept");
}

TEST(Project, OneSavedInFormat1OpensWhole) {
    const Scratch scratch;
    fs::copy(fs::path(SOURCE_FOLDER) / "tests/workflow/format-1.ssproj", scratch / "old.ssproj");
    const Project project = must(Project::open(scratch / "old.ssproj"));
    const ProjectContents contents = must(project.contents());
    const Dataset dataset = must(project.loadDataset(1));
    EXPECT_EQ(dataset.rowCount(), 1800);
    EXPECT_EQ(must(loadPlan(project)).grid.neurons, std::vector{3});
    ASSERT_EQ(contents.models.size(), 2);
    for (const ModelRecord& model : contents.models) {
        const FoldSummary& fold = model.folds.at(0);
        const Matrix<double> predicted = predict(must(project.loadNetwork(model.id, 0)), dataset.inputs);
        EXPECT_NEAR(scoreFold(predicted, dataset, 0).test[0].mse / fold.scores.test[0].mse, 1, 1e-4);
        EXPECT_FALSE(fold.history.value().taps.empty());
        EXPECT_EQ(must(project.loadLossCurve(model.id, 0)).size(), 30);
    }
    const BuildRecord& build = contents.builds.at(0);
    EXPECT_TRUE(build.verifications.at(0).passed());
    EXPECT_TRUE(build.synthesis.value().power);
    EXPECT_EQ(must(project.loadProducts(build.id)).at(kBitstreamFile).size(), 104'090);
    EXPECT_EQ(messageOf(composeReport(project)), "no error");
}

TEST(Project, ResultsForOtherSourcesAreNeverReturned) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "a.ssproj");
    const BuildTarget target{2, 0, "ice40up5k"};
    must(project.storeSynthesis(target, "UP5K", "old",
                                {.fits = true, .clockMhz = 16, .products = {{kBitstreamFile, "bits"}}}));
    EXPECT_TRUE(must(project.findBuild(target, "old")).value().hasBitstream);
    EXPECT_FALSE(must(project.findBuild(target, "new")));
    EXPECT_FALSE(
        must(exportDesign(project, {{2, 0}, "ice40up5k"}, scratch / "out", Overwrite::OwnFilesOnly)).bitstream);

    must(project.storeVerification(target, "UP5K", "old", {.vectors = 9, .mismatches = 1}));
    EXPECT_FALSE(must(project.findBuild(target, "old")).value().hasBitstream);
    must(project.storeVerification(target, "UP5K", "new", {.vectors = 9}));
    EXPECT_FALSE(must(project.contents()).builds.at(0).synthesis);
}

TEST(Project, ACancelledSweepKeepsItsRunsAndResumesToTheSameResults) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    std::stop_source source;
    int changes = 0;
    const TrainObserver observer{
        .onProjectChanged = [&] { static_cast<void>(++changes == 4 && source.request_stop()); }};
    const auto stopped =
        trainModels(project, {.grid = quickGrid(), .threads = 1}, {}, observer, {.stop = source.get_token()});
    ASSERT_FALSE(stopped);
    EXPECT_EQ(stopped.error().kind, ErrorKind::Cancelled);
    EXPECT_EQ(must(trainModels(project, {.grid = quickGrid()}, {}, {}, {})).runs, 8 - 3);
    EXPECT_EQ(must(trainModels(project, {.grid = quickGrid()}, {}, {}, {})).runs, 0);
    EXPECT_EQ(resultsOf(project), resultsOf(trainedProject(scratch / "b.ssproj")));
}

TEST(Project, ShardsDivideTheGridAndMoreFoldsReuseTheFirst) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    EXPECT_EQ(must(trainModels(project, {.grid = quickGrid(), .shard = {1, 3}}, {}, {}, {})).models.size(), 2);
    Grid longer = quickGrid();
    longer.folds = 3;
    EXPECT_EQ(must(trainModels(project, {.grid = longer}, {}, {}, {})).runs, 4 * 3 - 2 * 2);
    must(project.removeModel(1));
    EXPECT_EQ(must(project.contents()).model(3)->folds.size(), 3);
    must(project.removeDataset(1));
    EXPECT_THAT(must(project.contents()).models, testing::IsEmpty());
}

TEST(Project, ForeignDamagedAndNewerFilesAreRefusedAndLeftAlone) {
    const Scratch scratch;
    trainedProject(scratch / "whole");
    const std::string whole = scratch.read("whole");
    const auto expectRefused = [&](const fs::path& path, const char* cause) {
        const std::string before = must(readFile(path));
        const auto use = [](const Project& project) { return chartPredictions(project, {2}, 0); };
        EXPECT_THAT(messageOf(Project::open(path).and_then(use)), HasSubstr(cause));
        EXPECT_THAT(messageOf(Project::create(path)), HasSubstr("exists already"));
        EXPECT_EQ(must(readFile(path)), before);
    };
    expectRefused(scratch.write("empty", ""), "not a SoftSensor Studio project");
    expectRefused(scratch.write("text", "a,b\n1,2\n"), "not a SoftSensor Studio project");
    expectRefused(scratch.write("cut", whole.substr(0, whole.size() / 2)), "damaged");
    for (const auto& [sql, cause] :
         {std::pair("PRAGMA user_version = 99", "newer version"),
          std::pair("UPDATE arrays SET bytes = zeroblob(length(bytes)) WHERE name = 'inputs'",
                    "does not match its hash"),
          std::pair("UPDATE runs SET network = x'00'", "a network is damaged"),
          std::pair("UPDATE models SET folds = 99", "contradict")}) {
        tamper(scratch.write("changed", whole), sql);
        expectRefused(scratch / "changed", cause);
    }
}

TEST(Ranking, LooksAtValidationErrorAloneAndWeighsTargetsAlike) {
    const auto scores = [](double small, double large, double test) {
        return Scores{.validation = {{.mse = small}, {.mse = large}}, .test = {{.mse = test}, {.mse = test}}};
    };
    const auto model = [](ModelId id, int bits, int foldCount, const Scores& result) {
        return ModelRecord{
            .id = id, .dataset = 1, .spec = {.bits = bits}, .foldCount = foldCount, .folds = {{.scores = result}}};
    };
    ProjectContents contents{.datasets = {{1,
                                           {.targets = {{"small"}, {"large"}},
                                            .baselines = {{.mean = scores(1, 1000, 0), .linear = scores(1, 1, 1)}}}}},
                             .models = {model(1, 32, 1, scores(0, 0, 0)), model(2, 8, 1, scores(0.9, 100, 0)),
                                        model(3, 8, 1, scores(0.1, 200, 99)), model(4, 8, 2, scores(0, 0, 0))}};
    EXPECT_EQ(bestModel(contents, std::nullopt)->id, 3);

    // Model 3's mean is the lower, but only because it lacks the hard fold.
    contents.models[3].folds.push_back({.fold = 1, .scores = scores(9, 9000, 0)});
    EXPECT_EQ(bestModel(contents, std::nullopt)->id, 4);
    std::vector<ModelId> ranks;
    std::ranges::transform(rankedModels(contents, 1), std::back_inserter(ranks), &ModelRecord::id);
    EXPECT_THAT(ranks, testing::ElementsAre(1, 4, 3, 2));
}

TEST(Builds, AFailureOfOtherSourcesIsForgottenAndASuccessKept) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "a.ssproj");
    const Synthesis failed{.problem = Error{.cause = "too big"}};
    must(project.storeSynthesis({2, 0, "ice40up5k"}, "UP5K", "older sources", failed));
    must(project.storeSynthesis({2, 1, "ice40up5k"}, "UP5K", "older sources", {.fits = true}));
    must(forgetStaleFailures(project, 1));
    const std::vector<BuildRecord> left = must(project.contents()).builds;
    ASSERT_EQ(left.size(), 1);
    EXPECT_EQ(left[0].target.fold, 1);
}

}  // namespace
}  // namespace softsensor
