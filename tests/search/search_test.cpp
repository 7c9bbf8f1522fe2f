#include <cmath>

#include <gmock/gmock.h>

#include "search/fold_pattern.h"
#include "search/model_search.h"
#include "search/surrogate.h"
#include "support/random_network.h"
#include "workflow/estimating.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;

const SearchHooks kNoDeadline{[](const Verdict&) { return SearchClock::time_point::max(); }};

SearchRequest smallSearch(int threads) {
    const Grid grid{.layers = {4, 5},
                    .neurons = {2, 4, 8, 16},
                    .bits = {3, 5, 8},
                    .training = {.history = HistoryMode::None, .restarts = 1, .epochs = 12}};
    return {.dataset = 1,
            .goal = {.minimised = Measure::Energy, .devices = {"ice40up5k"}},
            .space = must(expandGrid(grid)),
            .threads = threads};
}

std::vector<ModelSpec> specsIn(const Project& project) {
    std::vector<ModelSpec> specs;
    for (const ModelRecord& model : must(project.contents()).models) {
        specs.push_back(model.spec);
    }
    return specs;
}

TEST(Search, DropsModelsEarlyAndTrainsNoneTwice) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    const Exploration first = must(searchModels(project, smallSearch(2), kNoDeadline, {}, {}));
    EXPECT_GT(first.droppedModels, 0);
    EXPECT_LT(first.trainedModels, std::ssize(smallSearch(2).space));
    EXPECT_EQ(first.trainedModels, std::ssize(specsIn(project)));

    const Exploration stored = must(loadExploration(project, 1)).value();
    EXPECT_EQ(stored.goal, first.goal);
    EXPECT_EQ(stored.circuits.back().cost, first.circuits.back().cost);
    EXPECT_EQ(stored.dropped.back().spec, first.dropped.back().spec);

    const Exploration second = must(searchModels(project, smallSearch(2), kNoDeadline, {}, {}));
    EXPECT_EQ(second.reusedModels, first.trainedModels);
    EXPECT_EQ(first.trainedModels + second.trainedModels, std::ssize(specsIn(project)));
    // What it keeps is what plain training would give.
    const ModelSpec spec = specsIn(project).back();
    Project plain = exampleProject(scratch / "b.ssproj");
    must(trainSpecs(plain, {{1, {spec}, must(plain.contents()).datasets[0].info.foldCount()}}, 1, {}, {}, {}));
    EXPECT_EQ(must(plain.contents()).models.back().scores(), must(project.contents()).models.back().scores());
}

TEST(Search, FollowsNeitherTheTestRowsNorTheThreads) {
    const Scratch scratch;
    PreparedDataset data = must(prepareDataset({.example = Example::Rising}));
    const auto search = [&](const char* name, int threads) {
        Project project = must(Project::create(scratch / name));
        data.info.baselines = measureBaselines(data.dataset);
        must(project.addDataset(data.info, data.dataset));
        const Exploration found = must(searchModels(project, smallSearch(threads), kNoDeadline, {}, {}));
        const Verdict verdict = judge(found, must(project.contents()));
        return std::tuple(specsIn(project), verdict.front, verdict.designs.front().circuit.target,
                          verdict.designs.front().testMse);
    };
    auto honest = search("a.ssproj", 1);
    for (const std::size_t row : data.dataset.split.testRows()) {
        data.dataset.targets(row, 0) *= -3;
    }
    const auto spoilt = search("b.ssproj", 2);
    EXPECT_GT(std::get<double>(spoilt), 10 * std::exchange(std::get<double>(honest), std::get<double>(spoilt)));
    EXPECT_EQ(honest, spoilt);
}

TEST(Search, KeepsWhatIsFinishedWhenItIsCancelled) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    std::stop_source stop;
    SearchHooks hooks = kNoDeadline;
    hooks.onProjectChanged = [&] {
        if (!specsIn(project).empty()) {
            stop.request_stop();
        }
    };
    EXPECT_EQ(searchModels(project, smallSearch(2), hooks, {}, {.stop = stop.get_token()}).error().kind,
              ErrorKind::Cancelled);
    EXPECT_FALSE(judge(must(loadExploration(project, 1)).value(), must(project.contents())).designs.empty());
}

TEST(Search, ReplacesADamagedRecord) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "a.ssproj");
    must(project.storeSetting("search/1", R"({"goal": 7})"));
    EXPECT_THAT(messageOf(loadExploration(project, 1)), HasSubstr("damaged"));
    const SearchHooks noTime{[](const Verdict&) { return SearchClock::now(); }};
    EXPECT_EQ(must(searchModels(project, smallSearch(2), noTime, {}, {})).trainedModels, 1);
    EXPECT_TRUE(loadExploration(project, 1));
}

TEST(CircuitChoices, SlowTheClockOnlyAsFarAsTheLinkAndTheBoardAllow) {
    const QuantizedNetwork network = randomNetwork({.widths = {3, 4, 1}}, 1);
    const auto slowestClock = [&](double rateHz, std::optional<std::string> board) {
        const Goal goal{
            .minimised = Measure::Power, .rateHz = rateHz, .devices = {"ice40up5k"}, .board = std::move(board)};
        double slowest = HUGE_VAL;
        for (const Circuit& circuit : circuitsFor(network, goal, must(devicesOf(goal)))) {
            slowest = std::min(slowest, circuit.cost.clockMhz);
        }
        return slowest;
    };
    EXPECT_EQ(slowestClock(10, {}), 1);
    EXPECT_EQ(slowestClock(1000, {}), 2);  // The frames have 152 bits, which take 1,216 µs at an eighth of 1 MHz.
    EXPECT_EQ(slowestClock(10, "icebreaker"), 12);
}

TEST(Surrogate, LearnsThatBitsMatterAndWidthDoesNot) {
    const auto traits = [](int neurons, int bits) { return traitsOf({.hidden = {neurons}, .bits = bits}, false); };
    const Surrogate surrogate({{traits(4, 3), {2}}, {traits(32, 3), {2}}, {traits(4, 8), {1}}, {traits(32, 8), {1}}});
    EXPECT_THAT(surrogate.predict(traits(10, 3)).mean, DoubleNear(2, 0.1));
    EXPECT_THAT(surrogate.predict(traits(10, 8)).mean, DoubleNear(1, 0.1));
    EXPECT_GT(surrogate.predict(traits(10, 4)).spread, surrogate.predict(traits(4, 3)).spread);
}

TEST(Belief, AgreesWithTheTableOfTheNormalDistribution) {
    const Belief belief{.mean = 3, .spread = 2};
    EXPECT_THAT(belief.chanceBelow(5), DoubleNear(0.8413, 1e-4));
    EXPECT_THAT(belief.expectedGain(3), DoubleNear(2 * 0.3989, 1e-3));
}

TEST(FoldPattern, AllowsForAHardFirstFold) {
    FoldPattern pattern(std::vector<double>{1, 1, 1});
    pattern.learn(std::vector<double>{40, 10, 10});
    EXPECT_THAT(std::exp(pattern.foretell(std::vector<double>{20}).mean), DoubleNear(10, 1e-9));
    EXPECT_EQ(pattern.foretell(std::vector<double>{20, 5, 5}).spread, 0);
}

TEST(Forecast, GivesTheCyclesThatTheTrainedModelWillTake) {
    const Scratch scratch;
    const Project project = trainedProject(scratch / "a.ssproj");
    const ProjectContents contents = must(project.contents());
    const HardwarePlan plan{.architectures = {Architecture::Parallel, Architecture::Sequential}, .lanes = 3};
    const Forecast sketched = must(forecastGrid(contents, 1, quickGrid(), plan));
    const Forecast real = must(forecastModel(project, {contents.models.back().id}, plan));
    ASSERT_EQ(sketched.circuits.size(), 4);
    for (std::size_t index = 0; index < sketched.circuits.size(); ++index) {
        EXPECT_EQ(sketched.circuits[index].cost.value().cycles, real.circuits[index].cost.value().cycles);
    }
}

TEST(Forecast, GivesAReasonAndNoFiguresWhereNothingFits) {
    const Scratch scratch;
    const ProjectContents contents = must(exampleProject(scratch / "a.ssproj").contents());
    for (const int neurons : {400, 1024}) {
        const Forecast forecast = must(forecastGrid(contents, 1, {.layers = {19}, .neurons = {neurons}}, {}));
        EXPECT_THAT(describeForecast(forecast), testing::ElementsAre(HasSubstr("not fit"), HasSubstr("not fit")));
    }
    EXPECT_THAT(must(forecastGrid(contents, 1, {.bits = {32}}, {})).circuits, testing::IsEmpty());
}

}  // namespace
}  // namespace softsensor
