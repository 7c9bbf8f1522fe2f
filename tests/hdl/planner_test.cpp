#include <gmock/gmock.h>

#include "cost/estimates.h"
#include "hdl/circuits.h"
#include "support/results.h"

namespace softsensor {
namespace {

Result<Design> plan(const RandomNetworkShape& shape, const std::string& device, const CircuitOptions& options = {}) {
    return planDesign(randomNetwork(shape, 1), must(findDevice(device)), options);
}

TEST(Planner, ReachesTheCycleGoalsOnBothDevices) {
    struct Goal {
        int layers, neurons, ice40, spartan;
    };
    for (const Goal& goal : {Goal{4, 10, 30, 35}, {5, 30, 66, 90}, {6, 60, 480, 400}, {7, 120, 4600, 2300}}) {
        const RandomNetworkShape shape = paperShape(goal.layers, goal.neurons);
        EXPECT_LE(must(plan(shape, kIce40)).plan.schedule.cycles, goal.ice40);
        EXPECT_LE(must(plan(shape, kSpartan)).plan.schedule.cycles, goal.spartan);
    }
}

void expectToFitAndBeatThePaper(const RandomNetworkShape& shape, const std::string& device) {
    SCOPED_TRACE(testing::PrintToString(shape.widths) + " on " + device);
    EXPECT_LE(must(plan(shape, device, {Architecture::Sequential})).plan.schedule.cycles, papersCycles(shape));
    for (const ResourceUse& use : estimateResources(must(plan(shape, device)))) {
        EXPECT_LE(use.used, use.available) << nameOf(use.resource);
    }
}

TEST(Planner, ExpectsAllThePapersConfigurationsToFit) {
    for (int layers = 4; layers <= 7; ++layers) {
        for (const int neurons : {10, 30, 60, 120}) {
            for (const int bits : {4, 6, 8}) {
                expectToFitAndBeatThePaper(paperShape(layers, neurons, bits), kIce40);
                expectToFitAndBeatThePaper(paperShape(layers, neurons, bits), kSpartan);
            }
        }
    }
}

TEST(Planner, NarrowerWeightsGiveASmallerOrFasterCircuit) {
    for (const int layers : {4, 5, 6, 7}) {
        const CircuitPlan wide = must(plan(paperShape(layers, 60, 8), kIce40)).plan;
        const CircuitPlan narrow = must(plan(paperShape(layers, 60, 4), kIce40)).plan;
        EXPECT_TRUE(narrow.schedule.cycles < wide.schedule.cycles || narrow.footprint.luts < wide.footprint.luts);
    }
}

TEST(Planner, LoadsWeightsOnlyWhenBlockRamCannotHoldThem) {
    EXPECT_FALSE(must(plan(paperShape(6, 60), kIce40)).plan.loadsWeights());
    EXPECT_TRUE(must(plan(paperShape(7, 120), kIce40)).plan.loadsWeights());
}

TEST(Planner, ADeadlineBuysASmallerCircuit) {
    const CircuitPlan fastest = must(plan(paperShape(5, 30), kIce40)).plan;
    const CircuitPlan enough = must(plan(paperShape(5, 30), kIce40, {.deadlineUs = 20})).plan;
    EXPECT_LE(enough.schedule.cycles, 20 * 16);
    EXPECT_LT(enough.footprint.luts, fastest.footprint.luts / 2);
    EXPECT_THAT(messageOf(plan(paperShape(5, 30), kIce40, {.deadlineUs = 1})), testing::HasSubstr("takes 4.12 us"));
}

TEST(Planner, TakesTheUsersLanesAndRefusesImpossibleOnes) {
    EXPECT_EQ(must(plan(paperShape(5, 30), kIce40, {.lanes = 7})).plan.lanes, 7);
    for (const CircuitOptions& options : {CircuitOptions{.lanes = 0},
                                          {.lanes = 100'000},
                                          {.architecture = Architecture::Sequential, .lanes = 2},
                                          {.deadlineUs = -1}}) {
        const Result<Design> design = plan(paperShape(4, 10), kIce40, options);
        ASSERT_FALSE(design);
        EXPECT_EQ(design.error().kind, ErrorKind::Usage);
    }
}

}  // namespace
}  // namespace softsensor
