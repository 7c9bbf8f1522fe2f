#include <gmock/gmock.h>

#include "base/random.h"
#include "fixed/signed_digits.h"
#include "support/results.h"
#include "train/fused_step.h"
#include "train/synthetic_data.h"
#include "train/train_fold.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

class Conversions : public testing::Test {
protected:
    FoldResult train(int bits) const {
        const ModelSpec spec{
            .hidden = {12}, .bits = bits, .training = {.history = HistoryMode::None, .restarts = 1, .epochs = 150}};
        return trainTasks(dataset, tasksFor({spec}, 1)).front();
    }

    static FoldResult convert(const Dataset& data, const Network& source, int bits, const Conversion& conversion) {
        const ModelSpec spec =
            must(resolveSpec({.hidden = {12}, .bits = bits, .training = {.epochs = 60}, .conversion = conversion}));
        return must(trainFold(data, {.spec = spec, .source = source}, makeFusedStep, [](int, const LossPoint&) {}, {}));
    }

    static double errorOf(const FoldResult& result) { return result.summary.scores.validation.at(0).mse; }

    Dataset dataset = curvedDataset(600);
};

TEST_F(Conversions, KeepTheirBudgetAndOnlyShift) {
    const FoldResult source = train(kFloatBits);
    for (const DigitBudget& budget : {DigitBudget{1, 32}, {2, 16, DigitScale::Static}, {3, 16}}) {
        for (const ConversionMethod method : {ConversionMethod::Plain, ConversionMethod::FineTuned}) {
            const FoldResult result = convert(dataset, *source.network, 16, {.method = method, .budget = budget});
            for (const Layer& layer : std::get<QuantizedNetwork>(result.network.value()).layers) {
                for (const std::int32_t weight : neuronsOf(layer)->weights.cells()) {
                    ASSERT_LE(leadingDigits(weight).count(), budget.digits);
                }
                EXPECT_THAT(neuronsOf(layer)->requantisers, testing::Each(testing::Field(&Requantiser::multiplier, 1)));
            }
        }
    }
}

TEST_F(Conversions, WithManyDigitsComputeWhatTheirSourceDoes) {
    for (const int bits : {kFloatBits, 4}) {
        const FoldResult source = train(bits);
        const FoldResult result = convert(dataset, *source.network, std::min(bits, 16), {.budget = DigitBudget{8, 32}});
        EXPECT_NEAR(errorOf(result) / errorOf(source), 1, 0.01) << bits;
    }
}

TEST_F(Conversions, FineTuningWinsBackWhatOneDigitLoses) {
    const FoldResult source = train(8);
    const auto errorBy = [&](ConversionMethod method) {
        return errorOf(convert(dataset, *source.network, 8, {.method = method, .budget = DigitBudget{1}}));
    };
    EXPECT_LT(errorBy(ConversionMethod::FineTuned), errorBy(ConversionMethod::Plain) / 2);
}

TEST_F(Conversions, NeverReadATestRow) {
    const FoldResult source = train(kFloatBits);
    Dataset spoilt = dataset;
    for (const std::size_t row : spoilt.split.testRows()) {
        spoilt.inputs.readings(row, 0) = spoilt.targets(row, 0) = 1e6;
    }
    for (const std::optional<DigitBudget> budget : {std::optional<DigitBudget>(), {DigitBudget()}}) {
        const Conversion conversion{.method = ConversionMethod::FineTuned, .budget = budget};
        EXPECT_EQ(convert(spoilt, *source.network, 8, conversion).network,
                  convert(dataset, *source.network, 8, conversion).network);
    }
}

TEST_F(Conversions, RefuseANetworkThatNeedsItsClippingOnBothSides) {
    FloatNetwork source = std::get<FloatNetwork>(train(kFloatBits).network.value());
    auto& hidden = std::get<FloatDenseLayer>(source.layers.front());
    hidden.relu = false;
    hidden.outputGrid = QuantFormat{.codes = {.bits = 4}, .scale = 1e-3};
    EXPECT_THAT(convert(dataset, source, 8, {}).summary.failure.value_or(""),
                testing::HasSubstr("layer 1 relies on clipping"));
}

TEST(Whitening, SurvivesManyCopiesOfFewSignals) {
    Random random(1);
    Matrix<double> samples(5000, kMaxMixedColumns);
    for (std::size_t row = 0; row < samples.rows(); ++row) {
        const std::array<double, 2> signals{random.symmetric(), random.symmetric()};
        for (std::size_t column = 0; column < samples.columns(); ++column) {
            samples(row, column) = 100 + signals[0] + signals[1] * static_cast<double>(column) / 7;
        }
    }
    const Matrix<double> white = InputStage{.channels = whiteningChannels(samples, kLeastShrinkage)}.apply(samples);
    for (std::size_t column = 0; column < white.columns(); ++column) {
        double variance = 0;
        for (std::size_t row = 0; row < white.rows(); ++row) {
            variance += white(row, column) * white(row, column) / static_cast<double>(white.rows());
        }
        EXPECT_NEAR(variance, column < 2 ? 1 : 0, 1e-4) << column;
    }
}

}  // namespace
}  // namespace softsensor
