#include "search/verdict.h"

#include <gmock/gmock.h>

#include "report/search_figures.h"
#include "support/results.h"

namespace softsensor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

Scores scoresOf(double validation, double test) {
    return {.validation = {{.mse = validation}}, .test = {{.mse = test}}};
}

/// Designs at 1 MHz and 1 mW, so that a cycle is a microsecond and a nanojoule. A linear fit has an MSE of 100.
class Designs : public testing::Test {
protected:
    Designs() {
        contents_.datasets = {{1, {.targets = {{"Flow"}}, .baselines = {{scoresOf(1000, 1000), scoresOf(100, 100)}}}}};
        add(50, 2);
        add(30, 5);
        add(35, 6);  // Beaten by the one before.
        add(20, 40);
        add(400, 1);  // Worse than the linear fit.
    }

    void add(double validationMse, int cycles) {
        const ModelId id = std::ssize(contents_.models) + 1;
        // The test errors rank the other way round.
        const FoldSummary fold{.scores = scoresOf(validationMse, 1000 / validationMse)};
        contents_.models.push_back({id, 1, {.hidden = {4}, .bits = 8}, 1, {fold}});
        circuits_.push_back({{id, 0, "ice40up5k"},
                             "UP5K",
                             7,
                             {.cycles = cycles, .clockMhz = 1, .luts = 100.0 * cycles, .staticMw = 1}});
    }

    void build(ModelId model, double dynamicMw = 0, int mismatches = 0) {
        const Circuit& circuit = circuits_.at(model - 1);
        const Synthesis synthesis{.fits = true,
                                  .resources = {{Resource::Luts, circuit.cost.luts, 5280}},
                                  .clockMhz = 1,
                                  .cycles = circuit.cost.cycles,
                                  .power = PowerEstimate{.staticMw = 1, .dynamicMw = dynamicMw}};
        contents_.builds.push_back(
            {model, circuit.target, "UP5K", {{.vectors = 9, .mismatches = mismatches}}, synthesis});
    }

    Verdict verdict() const {
        return judge({.dataset = 1, .goal = goal_, .circuits = circuits_, .isFinished = true}, contents_);
    }

    std::vector<ModelId> front() const {
        const Verdict found = verdict();
        std::vector<ModelId> models;
        for (const std::size_t index : found.front) {
            models.push_back(found.designs[index].circuit.target.model);
        }
        return models;
    }

    std::optional<ModelId> choice() const {
        const Verdict found = verdict();
        return found.choice ? std::optional(found.chosen()->circuit.target.model) : std::nullopt;
    }

    ProjectContents contents_;
    std::vector<Circuit> circuits_;
    Goal goal_{.minimised = Measure::Energy};
};

TEST_F(Designs, TheFrontHasNoBeatenAndNoUselessDesign) {
    EXPECT_THAT(front(), ElementsAre(1, 2, 4));
}

TEST_F(Designs, OnlyAVerifiedDesignWithinTheLimitsIsRecommended) {
    goal_.most(Measure::Error) = 40;
    EXPECT_EQ(choice(), std::nullopt);
    EXPECT_THAT(headlineOf(verdict(), contents_), HasSubstr("has not been verified"));
    build(1);
    EXPECT_EQ(choice(), std::nullopt);
    build(4);
    EXPECT_EQ(choice(), 4);
    EXPECT_THAT(remarksOn(verdict(), contents_), testing::Contains(HasSubstr("has not built model #2")));
    build(2, 0, /*mismatches=*/1);
    build(3);
    EXPECT_EQ(choice(), 3);
    EXPECT_THAT(front(), ElementsAre(1, 3, 4));
}

TEST_F(Designs, TheToolsFiguresReplaceTheEstimates) {
    goal_.most(Measure::Energy) = 0.0055;
    goal_.minimised = Measure::Error;
    build(1);
    build(2, /*dynamicMw=*/0.2);  // Now 0.006 µJ.
    EXPECT_EQ(choice(), 1);
}

TEST_F(Designs, SaysWhichLimitToRelaxAndByHowMuch) {
    goal_.most(Measure::Error) = 25;
    goal_.most(Measure::Latency) = 10;
    EXPECT_THAT(verdict().relaxations,
                ElementsAre(ElementsAre(Pair(Measure::Error, 30)), ElementsAre(Pair(Measure::Latency, 40))));
    EXPECT_THAT(headlineOf(verdict(), contents_),
                HasSubstr("a validation MSE of 30 (20 % more), or a latency of 40 µs (300 % more)"));
    goal_.most(Measure::Error) = 30;
    EXPECT_THAT(verdict().relaxations, IsEmpty());
}

TEST_F(Designs, APresetForACostStaysNearTheLowestError) {
    for (const ModelId model : {1, 2, 3, 4, 5}) {
        build(model);
    }
    EXPECT_EQ(choice(), 1);
    goal_ = withPreset({}, Preset::Fastest);
    EXPECT_EQ(choice(), 4);
    goal_.withinPercent = 60;
    EXPECT_EQ(choice(), 2);
}

TEST_F(Designs, ASampleRateLimitsTheLatency) {
    goal_ = {.rateHz = 100'000};
    build(2);
    build(4);
    EXPECT_EQ(choice(), 2);
}

TEST_F(Designs, TheChartDrawsTheLimitsAndNamesEachPointsModel) {
    goal_.most(Measure::Error) = 40;
    goal_.most(Measure::Latency) = 10;
    const XyChart chart = frontChart(verdict(), contents_, Measure::Latency);
    EXPECT_EQ(chart.xLimit.value().value, 10);
    EXPECT_EQ(chart.yLimit.value().value, 40);
    const Series& steps = *std::ranges::find(chart.series, SeriesStyle::Steps, &Series::style);
    EXPECT_THAT(steps.x, ElementsAre(2, 5, 40));
    EXPECT_THAT(steps.y, ElementsAre(50, 30, 20));
    EXPECT_THAT(steps.models, ElementsAre(1, 2, 4));
}

TEST(CircuitCost, AveragesThePowerOverBusyAndIdleTime) {
    const CircuitCost cost{.cycles = 100, .clockMhz = 10, .staticMw = 1, .dynamicMw = 5, .clockingMw = 1};
    EXPECT_DOUBLE_EQ(cost.energyUj(), 0.06);
    EXPECT_DOUBLE_EQ(cost.averageMw(10'000), 0.9 * 2 + 0.1 * 6);
    EXPECT_DOUBLE_EQ(cost.averageMw(1e9), 6);
}

TEST(Goal, RefusesWhatIsOutOfRange) {
    EXPECT_THAT(messageOf(devicesOf({.rateHz = 0})), HasSubstr("sample rate is 0"));
    EXPECT_THAT(messageOf(devicesOf({.minutes = 0})), HasSubstr("0 minutes"));
    EXPECT_THAT(messageOf(devicesOf({.devices = {"xc7s15"}, .board = "icebreaker"})), HasSubstr("carries"));
    EXPECT_EQ(must(devicesOf({})).size(), 2);
}

}  // namespace
}  // namespace softsensor
