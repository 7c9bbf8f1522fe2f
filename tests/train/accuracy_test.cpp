// Default settings on data whose best possible error is known, and on real data.

#include <cmath>

#include <gmock/gmock.h>

#include "data/baselines.h"
#include "support/shared_data.h"
#include "train/synthetic_data.h"

namespace softsensor {
namespace {

FoldSummary trainDefault(const Dataset& dataset) {
    return trainTasks(dataset, tasksFor({{.hidden = {16}}}, 1), 2).front().summary;
}

/// Two columns of white noise, and a target with noise of 0.01.
template <typename Target>
Dataset process(Target target) {
    return syntheticDataset(3000, 2, 1, [&](std::size_t row, auto& x, auto& y, const Noise& noise) {
        std::ranges::generate(x.row(row), std::ref(noise));
        y(row, 0) = target([&](std::size_t column, std::size_t lag) { return x(row - std::min(row, lag), column); }) +
                    0.1 * noise();
    });
}

TEST(History, FindsADeadTimeOfTensOfSamples) {
    const FoldSummary fold = trainDefault(process([](auto past) { return past(0, 0) + past(1, 47); }));
    EXPECT_THAT(fold.history.value().taps, testing::ElementsAre(HistoryTap{1, TapKind::Delay, 47}));
    EXPECT_GT(fold.history->validationMseWithout, 0.9);
    EXPECT_LT(fold.history->validationMseWith, 0.02);
    EXPECT_LT(fold.scores.test[0].mse, 0.014);
}

TEST(History, FindsALagThatIsUncorrelatedWithTheTarget) {
    const FoldSummary fold = trainDefault(process([](auto past) { return std::abs(past(0, 21)); }));
    EXPECT_THAT(fold.history.value().taps, testing::Contains(HistoryTap{0, TapKind::Delay, 21}));
    EXPECT_LT(fold.scores.test[0].mse, 0.014);
}

TEST(History, FindsBothFactorsOfADelayedProduct) {
    const FoldSummary fold = trainDefault(process([](auto past) { return past(0, 30) * past(1, 12); }));
    EXPECT_THAT(fold.history.value().taps,
                testing::UnorderedElementsAre(HistoryTap{0, TapKind::Delay, 30}, HistoryTap{1, TapKind::Delay, 12}));
    EXPECT_LT(fold.scores.test[0].mse, 0.03);
}

TEST(History, FindsAFirstOrderLag) {
    std::optional<double> level;
    const FoldSummary fold = trainDefault(process([&](auto past) {
        level = std::lerp(level.value_or(past(1, 0)), past(1, 0), 1.0 / 16);
        return 5 * *level;
    }));
    EXPECT_THAT(fold.history.value().taps, testing::Contains(HistoryTap{1, TapKind::Average, 4}));
    EXPECT_LT(fold.scores.test[0].mse, 0.015);
}

TEST(History, PicksNoneWhereRowsAreIndependent) {
    for (const std::size_t rows : {16, 100, 300, 3000}) {
        EXPECT_THAT(trainDefault(curvedDataset(rows)).history.value().taps, testing::IsEmpty()) << rows << " rows";
    }
}

TEST(History, PicksNoneWhereTheInputsAloneFitExactly) {
    for (const double slope : {0, 10}) {
        const Dataset dataset = syntheticDataset(1000, 2, 1, [&](auto row, auto& x, auto& y, const Noise& noise) {
            std::ranges::generate(x.row(row), std::ref(noise));
            y(row, 0) = 7.3 + slope * std::max(x(row, 0) + x(row, 1), 0.0);
        });
        EXPECT_THAT(trainDefault(dataset).history.value().taps, testing::IsEmpty()) << "slope " << slope;
    }
}

TEST(History, FindsADeadTimeOfATenthOfAShortRecord) {
    const FoldSummary fold =
        trainDefault(syntheticDataset(600, 1, 1, [](std::size_t row, auto& x, auto& y, const Noise& noise) {
            x(row, 0) = noise();
            y(row, 0) = x(row - std::min<std::size_t>(row, 60), 0) + 0.1 * noise();
        }));
    EXPECT_THAT(fold.history.value().taps, testing::ElementsAre(HistoryTap{0, TapKind::Delay, 60}));
    EXPECT_LT(fold.scores.test[0].mse, 0.016);
}

TEST(History, FindsTheDeadTimeOfADifferenceOfTwoLargeSwings) {
    const FoldSummary fold =
        trainDefault(syntheticDataset(2000, 2, 1, [](std::size_t row, auto& x, auto& y, const Noise& noise) {
            x(row, 0) = 300 * noise();
            x(row, 1) = x(row, 0) + noise();
            const std::size_t cause = row - std::min<std::size_t>(row, 30);
            y(row, 0) = x(cause, 1) - x(cause, 0) + 0.1 * noise();
        }));
    EXPECT_TRUE(fold.widths.value().mixesInputs);
    EXPECT_THAT(fold.history.value().taps, testing::Contains(HistoryTap{1, TapKind::Delay, 30}));
    EXPECT_LT(fold.scores.test[0].mse, 0.014);
}

TEST(Inputs, StayNarrowAndUnmixedWhereThatLosesNothing) {
    const FoldSummary fold = trainDefault(curvedDataset(2000));
    EXPECT_EQ(fold.widths.value().inputBits, 8);
    EXPECT_FALSE(fold.widths->mixesInputs);
    EXPECT_LT(fold.scores.test[0].mse, 0.014);
}

TEST(Inputs, AreMixedWhereTheSignalIsTheDifferenceOfTwoLargeSwings) {
    const FoldSummary fold =
        trainDefault(syntheticDataset(2000, 2, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
            const double drop = noise();
            x(row, 0) = 1e5 + 1000 * noise();
            x(row, 1) = x(row, 0) - drop;
            y(row, 0) = std::abs(drop) + 0.1 * noise();
        }));
    EXPECT_TRUE(fold.widths.value().mixesInputs);
    EXPECT_LT(fold.scores.test[0].mse, 0.014);
}

TEST(Inputs, AreWidenedWhereRoundingWouldBeTheMainError) {
    const Dataset dataset = syntheticDataset(2000, 1, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
        x(row, 0) = 100 * std::sin(0.05 * static_cast<double>(row)) + noise();
        y(row, 0) = x(row, 0) + 0.01 * noise();
    });
    const FoldSummary fold = trainDefault(dataset);
    EXPECT_GT(fold.widths.value().inputBits, 8);
    // Rounding to 8 bits alone would give (200 / 255)^2 / 12.
    EXPECT_LT(fold.scores.test[0].mse, 0.05);
}

TEST(Inputs, ASmallStepOnASlowLargeSwingIsResolved) {
    const FoldSummary fold =
        trainDefault(syntheticDataset(3000, 1, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
            x(row, 0) = 300 * std::sin(0.02 * static_cast<double>(row)) + noise();
            y(row, 0) = x(row, 0) - x(row - (row > 0 ? 1 : 0), 0) + 0.1 * noise();
        }));
    EXPECT_GT(fold.widths.value().inputBits, 8);
    EXPECT_LT(fold.scores.test[0].mse, 0.1);
}

TEST(HardData, TargetsOfVeryDifferentScalesAreLearntEquallyWell) {
    Dataset dataset = curvedDataset(2000, 3, 3);
    for (std::size_t row = 0; row < dataset.rowCount(); ++row) {
        dataset.targets(row, 0) = 1e9 + 1e6 * dataset.targets(row, 0);
        dataset.targets(row, 1) *= 1e-6;
        dataset.targets(row, 2) = 42;
    }
    const std::vector<ErrorMetrics> errors = trainDefault(dataset).scores.test;
    EXPECT_LT(errors.at(0).mse, 0.016 * 1e12);
    EXPECT_LT(errors.at(1).mse, 0.016 * 1e-12);
    EXPECT_LT(errors.at(2).worst, 1e-3);
}

TEST(HardData, ConstantAndDuplicateColumnsDoNoHarm) {
    Dataset dataset = curvedDataset(2000, 6);
    for (std::size_t row = 0; row < dataset.rowCount(); ++row) {
        dataset.inputs.readings(row, 3) = 0.1;
        dataset.inputs.readings(row, 4) = dataset.inputs.readings(row, 0);
        dataset.inputs.readings(row, 5) = 32 + 1.8 * dataset.inputs.readings(row, 1);
    }
    EXPECT_LT(trainDefault(dataset).scores.test.at(0).mse, 0.014);
}

TEST(HardData, OutliersInTrainingRowsDoNotSpoilTheRest) {
    Dataset dataset = curvedDataset(3000);
    for (std::size_t row = 0; row < dataset.rowCount(); row += 101) {
        if (dataset.split.roles[row] != kTestRow) {
            (row % 2 == 0 ? dataset.inputs.readings : dataset.targets)(row, 0) = -9999;
        }
    }
    for (const int bits : {8, kFloatBits}) {
        // The noise alone gives 0.08, and the mean of the target about 1.
        const FoldResult fold = trainTasks(dataset, tasksFor({{.hidden = {16}, .bits = bits}}, 1), 2).front();
        EXPECT_LT(fold.summary.scores.test.at(0).mae, 0.12) << bits << " bits";
    }
}

/// For FP32 and for 8 bits.
double worseTestMse(const Dataset& dataset) {
    const auto folds = trainTasks(dataset, tasksFor({{.hidden = {16}, .bits = kFloatBits}, {.hidden = {16}}}, 1), 2);
    return std::max(folds[0].summary.scores.test.at(0).mse, folds[1].summary.scores.test.at(0).mse);
}

/// The first input has peaks of 20 to 60 times its usual size, and the target follows it after `lag` samples.
Dataset rarePeaks(std::size_t lag) {
    return syntheticDataset(3000, 2, 1, [=](std::size_t row, auto& x, auto& y, const Noise& noise) {
        x(row, 0) = 0.2 * noise() + (row % 67 == 33 ? 8 + 4 * std::sin(row) : 0);
        x(row, 1) = noise();
        y(row, 0) = 3 * x(row - std::min(row, lag), 0) + 0.2 * std::abs(x(row, 1)) + 0.1 * noise();
    });
}

TEST(HardData, RarePeaksAreKeptEvenIfTheyActAfterADeadTime) {
    // Saturated peaks would give about 1.
    EXPECT_LT(worseTestMse(rarePeaks(0)), 0.016);
    EXPECT_LT(worseTestMse(rarePeaks(12)), 0.016);
}

TEST(HardData, RarePeaksAreToldFromGlitchesInAnyColumn) {
    Dataset dataset = rarePeaks(0);
    for (std::size_t row = 0; row < dataset.rowCount(); row += 400) {
        dataset.inputs.readings(row, 1) = 9999;
        if (dataset.split.roles[row + 50] != kTestRow) {
            dataset.targets(row + 50, 0) = -9999;
        }
    }
    EXPECT_LT(worseTestMse(dataset), 0.02);
}

TEST(HardData, ARareStateOfThePlantIsNoOutlier) {
    const Dataset dataset = syntheticDataset(4000, 2, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
        const bool isShutDown = row % 350 < 5;
        x(row, 0) = noise() + (isShutDown ? 0 : 100);
        x(row, 1) = noise();
        y(row, 0) = x(row, 0) + std::abs(x(row, 1)) + 0.1 * noise();
    });
    EXPECT_LT(worseTestMse(dataset), 0.05);
}

TEST(HardData, AHeavyTailIsLearnt) {
    const FoldSummary fold =
        trainDefault(syntheticDataset(3000, 2, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
            x(row, 0) = std::exp(noise());
            x(row, 1) = noise();
            y(row, 0) = x(row, 0) + 0.3 * x(row, 1) + 0.1 * noise();
        }));
    EXPECT_GT(fold.scores.test.at(0).r2.value(), 0.98);
}

TEST(HardData, HundredsOfUselessColumnsAreSurvived) {
    EXPECT_GT(trainDefault(curvedDataset(2000, 200)).scores.test.at(0).r2.value(), 0.7);
}

TEST(HardData, AFewRowsOfALinearPlantAreFittedAsWellAsByLeastSquares) {
    const Dataset dataset = syntheticDataset(400, 30, 1, [](auto row, auto& x, auto& y, const Noise& noise) {
        std::ranges::generate(x.row(row), std::ref(noise));
        y(row, 0) = 5 + x(row, 0) - x(row, 1) + x(row, 2) + 0.5 * noise();
    });
    const double linear = measureBaselines(dataset).front().linear.test.at(0).mse;
    for (const ModelSpec& spec : {ModelSpec{.hidden = {10}, .bits = kFloatBits}, {.hidden = {10, 6}}}) {
        EXPECT_NEAR(meanTestMse(trainTasks(dataset, tasksFor({spec}, 1), 2)), linear, 0.03 * linear);
    }
}

double ds1Error(const ModelSpec& spec) {
    return meanTestMse(trainTasks(sharedDataset("DS1.csv", {}, "DS1.split.csv"), tasksFor({spec}, 7), 2));
}

TEST(Ds1, TheSmallestModelBeatsThePapersWithoutHistory) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_LE(ds1Error({.hidden = {10}, .bits = 8, .training = {.history = HistoryMode::None}}), 61);
    EXPECT_LE(ds1Error({.hidden = {10}, .bits = 4, .training = {.history = HistoryMode::None}}), 80);
}

TEST(Ds1, HistoryMoreThanHalvesTheError) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_LE(ds1Error({.hidden = {10}}), 24);
}

TEST(Ds1, ThePaperRecipeGivesWhatItsAuthorsCodeGives) {
    SKIP_WITHOUT_SHARED_DATA();
    // One run per fold of their code has a median of 69.5.
    EXPECT_NEAR(ds1Error({.hidden = {30, 30}, .training = {.recipe = Recipe::Paper}}), 69.5, 8);
}

}  // namespace
}  // namespace softsensor
