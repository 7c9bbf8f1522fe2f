#include <gmock/gmock.h>

#include "base/files.h"
#include "support/results.h"
#include "train/synthetic_data.h"

namespace softsensor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr TrainingSettings kBrief{.restarts = 2, .epochs = 20};

/// Its target follows the recent past of its inputs, so that the search for history has something to find.
Dataset laggingDataset() {
    return syntheticDataset(800, 2, 1, [](std::size_t row, auto& x, auto& y, const Noise& noise) {
        std::ranges::generate(x.row(row), std::ref(noise));
        y(row, 0) = std::abs(x(row, 0)) + x(row - std::min<std::size_t>(row, 3), 1) + 0.1 * noise();
    });
}

std::vector<Network> networksOf(const std::vector<FoldResult>& results) {
    std::vector<Network> networks;
    std::ranges::transform(results, std::back_inserter(networks),
                           [](const FoldResult& fold) { return fold.network.value(); });
    return networks;
}

std::vector<FoldTask> mixedTasks() {
    return tasksFor({{.hidden = {6}, .bits = kFloatBits, .training = kBrief},
                     {.hidden = {7, 5}, .bits = 4, .training = kBrief},
                     {.hidden = {6}, .training = {.recipe = Recipe::Paper, .epochs = 20}}},
                    2);
}

TEST(Spec, FillsInTheRecipesDefaults) {
    const ModelSpec paper = must(resolveSpec({.hidden = {10}, .bits = 6, .training = {.recipe = Recipe::Paper}}));
    EXPECT_EQ(paper.widths, (WidthOverrides{.inputBits = 6, .outputBits = 6}));
    EXPECT_EQ(paper.training,
              (TrainingSettings{Recipe::Paper, Engine::Fused, 1, HistoryMode::None, StartPoint::Scratch, 1, 500, 10}));
    const ModelSpec tuned = must(resolveSpec({.hidden = {10}}));
    EXPECT_EQ(tuned.training.history, HistoryMode::Auto);
    EXPECT_EQ(must(resolveSpec(tuned)), tuned);
    EXPECT_EQ(must(resolveSpec({.hidden = {10}, .widths = {.outputBits = 16, .weightBits = {8, 8}}})), tuned);
}

TEST(Spec, RefusesWhatIsOutOfRange) {
    const std::vector<std::pair<ModelSpec, std::string>> cases{
        {{}, "hidden layers is 0"},
        {{.hidden = {1025}}, "neurons in a layer is 1025"},
        {{.hidden = {4}, .bits = 17}, "Use 2 to 16, or 32"},
        {{.hidden = {4}, .widths = {.inputBits = 1}}, "input bits is 1"},
        {{.hidden = {4}, .widths = {.weightBits = {8}}}, "1 entries for 2 layers"},
        {{.hidden = {4}, .widths = {.activationBits = {32}}}, "activation bits is 32"},
        {{.hidden = {4}, .training = {.restarts = 0}}, "restarts is 0"},
        {{.hidden = {4}, .training = {.patience = -1}}, "patience is -1"}};
    for (const auto& [spec, message] : cases) {
        ASSERT_THAT(messageOf(resolveSpec(spec)), HasSubstr(message));
        EXPECT_EQ(resolveSpec(spec).error().kind, ErrorKind::Usage);
    }
}

TEST(Sweep, ThreadsAndOtherTasksChangeNoWeight) {
    const Dataset dataset = laggingDataset();
    const std::vector<FoldTask> tasks = mixedTasks();
    const std::vector<Network> alone = networksOf(trainTasks(dataset, tasks, 1));
    EXPECT_TRUE(networksOf(trainTasks(dataset, tasks, 3)) == alone);
    EXPECT_TRUE(trainTasks(dataset, {tasks[3]})[0].network == alone[3]);
    FoldTask reseeded = tasks[3];
    ++reseeded.spec.training.seed;
    EXPECT_FALSE(trainTasks(dataset, {reseeded})[0].network == alone[3]);
}

TEST(Sweep, TestTargetsChangeNoWeight) {
    Dataset dataset = laggingDataset();
    const std::vector<FoldResult> before = trainTasks(dataset, mixedTasks());
    ASSERT_FALSE(before[0].summary.history.value().taps.empty());
    for (const std::size_t row : dataset.split.testRows()) {
        dataset.targets(row, 0) = 1e6 * static_cast<double>(row);
    }
    const std::vector<FoldResult> after = trainTasks(dataset, mixedTasks());
    EXPECT_TRUE(networksOf(after) == networksOf(before));
    EXPECT_GT(meanTestMse(after), 1e6);
}

TEST(Sweep, WithoutHistoryTestInputsChangeNoWeight) {
    Dataset dataset = curvedDataset(400);
    const auto tasks = tasksFor({{.hidden = {6}, .training = {.history = HistoryMode::None, .epochs = 20}}}, 1);
    const std::vector<Network> before = networksOf(trainTasks(dataset, tasks));
    for (const std::size_t row : dataset.split.testRows()) {
        dataset.inputs.readings(row, 0) = 1e6;
    }
    EXPECT_TRUE(networksOf(trainTasks(dataset, tasks)) == before);
}

TEST(Sweep, EachPlaceHasItsOwnWidth) {
    const WidthOverrides widths{.inputBits = 11, .outputBits = 7, .weightBits = {16, 3, 5}, .activationBits = {9, 6}};
    const FoldResult fold = trainTasks(curvedDataset(800), tasksFor({{.hidden = {12, 9}, .widths = widths}}, 1))[0];
    const NetworkWidths found = fold.summary.widths.value();
    EXPECT_EQ((WidthOverrides{found.inputBits, found.outputBits, found.weightBits, found.activationBits}), widths);
    EXPECT_LT(fold.summary.scores.test[0].mse, 0.03);
}

TEST(Sweep, TunedNetworksHaveTheFormThatCircuitsAreCheapestFor) {
    const FoldResult fold = trainTasks(curvedDataset(400), tasksFor({{.hidden = {9, 9}, .training = kBrief}}, 1))[0];
    const auto& network = std::get<QuantizedNetwork>(fold.network.value());
    EXPECT_EQ(network.inputFormat.zeroPoint, 0);
    for (const Layer& entry : network.layers) {
        const auto& layer = std::get<DenseLayer>(entry);
        EXPECT_EQ(layer.weightZeroPoint, 0);
        EXPECT_EQ(layer.output.zeroPoint, 0);
        EXPECT_EQ(layer.relu, &entry != &network.layers.back());
        EXPECT_EQ(layer.output.codes.isSigned, !layer.relu);
        for (const Requantiser& requantiser : layer.requantisers) {
            EXPECT_EQ(requantiser.shift, layer.requantisers[0].shift);
            EXPECT_LT(requantiser.multiplier, 1 << 15);
        }
    }
}

TEST(Sweep, DiagnosticsShowWhatNarrowCodesCost) {
    const auto folds =
        trainTasks(curvedDataset(800), tasksFor({{.hidden = {8}, .bits = 12}, {.hidden = {8}, .bits = 3}}, 1));
    const std::vector<StageDiagnostics>& wide = folds[0].summary.diagnostics;
    const std::vector<StageDiagnostics>& narrow = folds[1].summary.diagnostics;
    const auto named = [](const char* name) { return testing::Field(&StageDiagnostics::stage, name); };
    ASSERT_THAT(wide, ElementsAre(named("Inputs"), named("Hidden 1"), named("Output")));
    // 8 bits over about 8 standard deviations: a step of 1/32, and an error of that over the root of 12.
    EXPECT_NEAR(wide[0].relativeErrorToFloat, 0.009, 0.003);
    EXPECT_GT(narrow[1].relativeErrorToFloat, 4 * wide[1].relativeErrorToFloat);
    EXPECT_GT(narrow[1].saturatedShare, wide[1].saturatedShare);
}

TEST(Sweep, ReportsEveryEpochAndRisingProgress) {
    std::vector<double> shares;
    std::int64_t epochs = 0;
    FoldResult last;
    const SweepObserver observer{.onEpoch = [&](const EpochReport&) { ++epochs; },
                                 .onFold =
                                     [&](std::size_t, const FoldResult& fold) {
                                         last = fold;
                                         return Result<void>();
                                     }};
    must(
        trainSweep(curvedDataset(400), tasksFor({{.hidden = {4}, .training = kBrief}}, 3), 2, {}, observer,
                   {.onProgress = [&](const Progress& progress) { shares.push_back(progress.fraction.value_or(0)); }}));
    EXPECT_EQ(epochs, 3 * 2 * 20);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
    EXPECT_EQ(last.summary.trainings, 2);
    EXPECT_EQ(last.summary.epochs, 40);

    const FoldSummary summary = must(decodeFoldSummary(encodeFoldSummary(last.summary)));
    EXPECT_EQ(summary.scores, last.summary.scores);
    EXPECT_EQ(summary.widths.value().outputBits, 16);
    EXPECT_EQ(must(decodeLossCurve(encodeLossCurve(last.lossCurve))).at(19).validation,
              last.lossCurve.at(19).validation);
    EXPECT_THAT(messageOf(decodeFoldSummary("nonsense")), HasSubstr("damaged"));
}

TEST(Sweep, AFoldThatFailsDoesNotStopTheOthers) {
    // Fold 1 trains on a target whose square overflows. Fold 0 only validates on it.
    Dataset dataset = curvedDataset(400);
    for (const std::size_t row : dataset.split.validationRows(0)) {
        dataset.targets(row, 0) = 1e200;
    }
    std::vector<FoldTask> tasks = tasksFor({{.hidden = {4}, .training = kBrief}}, 2);
    std::ranges::reverse(tasks);
    const std::vector<FoldResult> folds = trainTasks(dataset, tasks);
    EXPECT_THAT(folds[0].summary.failure.value(), HasSubstr("too large"));
    EXPECT_FALSE(folds[0].network);
    EXPECT_TRUE(folds[1].network);
}

TEST(Sweep, RefusesAFoldThatTheSplitLacks) {
    EXPECT_THAT(messageOf(trainSweep(curvedDataset(100), tasksFor({{.hidden = {4}}}, 8), 1, {}, {}, {})),
                HasSubstr("no fold 7"));
}

TEST(Sweep, AnErrorOfTheObserverEndsIt) {
    const SweepObserver observer{.onFold = [](std::size_t, const FoldResult&) -> Result<void> {
        return fail("the disk is full", "Free some.");
    }};
    const auto tasks =
        tasksFor({{.hidden = {4}, .training = {.epochs = 1'000'000}}, {.hidden = {4}, .training = kBrief}}, 1);
    EXPECT_THAT(messageOf(trainSweep(curvedDataset(4000), tasks, 2, {}, observer, {})), HasSubstr("the disk is full"));
}

/// Cancels at the first epoch. A shell script stands in for the worker.
Result<void> sweepUntilFirstEpoch(Engine engine, const std::string& script) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    const std::filesystem::path worker = folder.path() / "worker";
    must(writeFile(worker, "#!/bin/sh\n" + script));
    std::filesystem::permissions(worker, std::filesystem::perms::owner_all);
    std::stop_source stop;
    return trainSweep(curvedDataset(200), tasksFor({{.hidden = {4}, .training = {.engine = engine}}}, 2), 2,
                      Toolbox(Toolbox::Paths{{Tool::TorchWorker, worker}}),
                      {.onEpoch = [&](const EpochReport&) { stop.request_stop(); }}, {.stop = stop.get_token()});
}

TEST(Sweep, CanBeCancelledWithEitherEngine) {
    for (const Engine engine : {Engine::Fused, Engine::Torch}) {
        EXPECT_EQ(sweepUntilFirstEpoch(engine, "echo epoch 0 1 2.5 3e2 1; sleep 120; exit 1").error().kind,
                  ErrorKind::Cancelled);
    }
}

TEST(Sweep, AWorkerThatCrashesFailsWithItsLog) {
    const std::string message = messageOf(sweepUntilFirstEpoch(Engine::Torch, "echo out of memory; kill -KILL $$"));
    EXPECT_THAT(message, testing::AllOf(HasSubstr("exit code 137"), HasSubstr("out of memory")));
}

}  // namespace
}  // namespace softsensor
