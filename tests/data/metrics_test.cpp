#include <gtest/gtest.h>

#include "data/baselines.h"
#include "support/matrices.h"
#include "support/results.h"
#include "support/shared_data.h"

namespace softsensor {
namespace {

TEST(Metrics, MatchValuesWorkedByHand) {
    const RowList rows{0, 1, 2};
    const auto errors = measureErrors(matrixOf({{1.0, 1.0}, {12.0, 0.0}, {17.0, 0.0}, {99.0, 9.0}}),
                                      matrixOf({{0.0, 0.0}, {10.0, 0.0}, {20.0, 0.0}, {0.0, 0.0}}), rows);
    EXPECT_DOUBLE_EQ(errors[0].mse, 14.0 / 3);
    EXPECT_DOUBLE_EQ(errors[0].mae, 2);
    EXPECT_DOUBLE_EQ(errors[0].worst, 3);
    EXPECT_DOUBLE_EQ(errors[0].mapePercent.value(), 17.5);  // The target at zero is left out.
    EXPECT_DOUBLE_EQ(errors[0].r2.value(), 1 - 14.0 / 200);
    EXPECT_FALSE(errors[1].mapePercent);
    EXPECT_FALSE(errors[1].r2);
}

TEST(Baselines, RecoverAPlaneDespiteOffsetsConstantsAndDuplicates) {
    Dataset dataset{.inputNames = {"offset", "b", "constant", "b again"},
                    .targetNames = {"y"},
                    .inputs = {Matrix<double>(800, 4)},
                    .targets = Matrix<double>(800, 1),
                    .split = must(makeSplit(SplitKind::Blocks, 800))};
    for (std::size_t row = 0; row < dataset.rowCount(); ++row) {
        const auto a = static_cast<double>(row % 7);
        const auto b = static_cast<double>(row * row % 11);
        std::ranges::copy(std::array{1e9 + a, b, 0.1, b}, dataset.inputs.readings.row(row).begin());
        dataset.targets(row, 0) = 3 * a - 2 * b + (dataset.split.roles[row] == kTestRow ? 10 : 0);
    }
    for (const Baselines& fold : measureBaselines(dataset)) {
        EXPECT_NEAR(fold.linear.validation[0].worst, 0, 1e-5);
        EXPECT_NEAR(fold.linear.test[0].mae, 10, 1e-5);  // The test rows' step was not learnt.
    }
}

TEST(Baselines, PredictTheMeanOfEachFoldsTrainingRows) {
    const Dataset dataset{.inputNames = {"x"},
                          .targetNames = {"y"},
                          .inputs = {Matrix<double>(4, 1)},
                          .targets = matrixOf({{1.0}, {3.0}, {8.0}, {100.0}}),
                          .split = {{0, 1, kTrainingRow, kTestRow}}};
    const std::vector<Baselines> folds = measureBaselines(dataset);
    EXPECT_DOUBLE_EQ(folds.at(0).mean.validation[0].mae, 5.5 - 1);
    EXPECT_DOUBLE_EQ(folds.at(1).mean.test[0].mae, 100 - 4.5);
}

TEST(Baselines, AgreeWithScikitLearnOnThePowerPlant) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_NEAR(measureBaselines(sharedDataset("Folds5x2_pp.csv")).at(0).linear.test[0].mse, 20.2, 0.1);
}

}  // namespace
}  // namespace softsensor
