#include <gtest/gtest.h>

#include "data/baselines.h"
#include "data/linear_fit.h"
#include "support/matrices.h"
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

TEST(LinearFit, RecoversAPlaneDespiteOffsetsConstantsAndDuplicates) {
    Matrix<double> features(30, 4);
    Matrix<double> targets(30, 1);
    RowList training;
    for (std::size_t row = 0; row < 30; ++row) {
        const auto a = static_cast<double>(row % 7);
        const auto b = static_cast<double>(row * row % 11);
        std::ranges::copy(std::array{1e6 + a, b, 0.1, b}, features.row(row).begin());
        targets(row, 0) = 3 * a - 2 * b + 5;
        training.insert(training.end(), row < 20 ? 1 : 0, row);
    }
    const Matrix<double> predicted = predictLinearly(features, targets, training);
    for (std::size_t row = 20; row < 30; ++row) {
        EXPECT_NEAR(predicted(row, 0), targets(row, 0), 1e-6);
    }
}

TEST(Baselines, AgreeWithScikitLearnOnThePowerPlant) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_NEAR(measureBaselines(sharedDataset("Folds5x2_pp.csv"), 0).linear.test[0].mse, 20.2, 0.1);
}

}  // namespace
}  // namespace softsensor
