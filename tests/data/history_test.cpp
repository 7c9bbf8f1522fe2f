#include "data/history.h"

#include <random>

#include <gtest/gtest.h>

#include "support/matrices.h"

namespace softsensor {
namespace {

TEST(History, MatchesValuesWorkedByHandAcrossARestart) {
    const std::vector<HistoryTap> taps{{0, TapKind::Average, 1}, {0, TapKind::Delay, 2}};
    const std::vector<std::size_t> restarts{4};
    // The average's state is 17, 9, -2 and 4, and after the restart -11 and -5.
    EXPECT_EQ(withHistory(matrixOf({{8}, {0}, {-7}, {5}, {-6}, {0}}), taps, restarts),
              matrixOf({{8, 8, 8}, {0, 4, 8}, {-7, -1, 8}, {5, 2, 0}, {-6, -6, -6}, {0, -3, -6}}));
    EXPECT_EQ(describeHistory(taps), "averages over 2 samples; delays of 2 samples");
}

TEST(History, IntegerAveragesStayInRangeAndWithinOneCodeOfExactOnes) {
    std::mt19937_64 random(3);
    Matrix<std::int32_t> codes(20'000, 1);
    Matrix<double> reals(codes.rows(), 1);
    for (std::size_t row = 0; row < codes.rows(); ++row) {
        codes(row, 0) = row < 10'000 ? 32767 : random() % 9 == 0 ? 32767 : -32768;
        reals(row, 0) = codes(row, 0);
    }
    for (int shift = 1; shift <= HistoryTap::kMaxAverageShift; ++shift) {
        const std::vector<HistoryTap> taps{{0, TapKind::Average, shift}};
        const Matrix<std::int32_t> rounded = withHistory(codes, taps, {});
        const Matrix<double> exact = withHistory(reals, taps, {});
        for (std::size_t row = 0; row < codes.rows(); ++row) {
            ASSERT_NEAR(rounded(row, 1), exact(row, 1), 1);
            ASSERT_TRUE(rounded(row, 1) >= -32768 && rounded(row, 1) <= 32767);
        }
    }
}

}  // namespace
}  // namespace softsensor
