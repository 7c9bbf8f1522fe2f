#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "fixed/quant_format.h"
#include "fixed/requantiser.h"

namespace softsensor {
namespace {

TEST(QuantFormat, PicksTheCodeThatASearchFinds) {
    const QuantFormat format{.codes = {.bits = 4, .isSigned = true}, .scale = 0.5, .zeroPoint = -3};
    for (int eighth = -60; eighth <= 60; ++eighth) {
        const double real = eighth / 8.0;
        int best = 7;
        for (int code = 6; code >= -8; --code) {
            best = std::abs(0.5 * (code + 3) - real) < std::abs(0.5 * (best + 3) - real) ? code : best;
        }
        ASSERT_EQ(format.quantise(real), best) << real;
    }
    EXPECT_EQ(format.quantise(1e300), 7);
}

TEST(IntegerFormat, CountsTheBitsOfARange) {
    EXPECT_EQ(signedBitsFor(0, 0), 1);
    EXPECT_EQ(signedBitsFor(-128, 127), 8);
    EXPECT_EQ(signedBitsFor(-129, 0), 9);
    EXPECT_EQ(signedBitsFor(0, 128), 9);
}

TEST(Requantiser, RoundsTiesUpwardsAndSaturates) {
    const Requantiser half{.multiplier = 2, .shift = 2};
    EXPECT_EQ(half.apply(3, -9, 9), 2);
    EXPECT_EQ(half.apply(-3, -9, 9), -1);
    EXPECT_EQ(half.apply(-1, -9, 9), 0);
    EXPECT_EQ((Requantiser{.multiplier = 5, .shift = 0}.apply(-1, -9, 9)), -5);
    EXPECT_EQ((Requantiser{.multiplier = 1 << 30, .shift = 1}.apply(std::int64_t{1} << 60, -9, 9)), 9);
}

TEST(Requantiser, ApproximatesAFactorWithinItsLastBit) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        const double factor = std::exp2(std::uniform_real_distribution(-30.0, 10.0)(random));
        const Requantiser found = Requantiser::approximate(factor, 15);
        ASSERT_LT(found.multiplier, 1 << 15);
        ASSERT_NEAR(std::ldexp(found.multiplier, -found.shift) / factor, 1, 1.0 / (1 << 14));
    }
}

}  // namespace
}  // namespace softsensor
