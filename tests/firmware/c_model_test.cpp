#include "firmware/c_model.h"

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hdl/circuits.h"
#include "model/integer_inference.h"
#include "process/run_process.h"
#include "support/c_compilers.h"
#include "support/scratch.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

class CModel : public testing::Test {
protected:
    ProcessResult shell(const std::string& line) const {
        return must(runProcess({.program = "/bin/sh", .arguments = {"-c", line}, .folder = scratch.path()}, {}));
    }

    void build(const QuantizedNetwork& network, const std::string& title = "a test") const {
        must(writeFiles(scratch.path(), cModelSources(network, title)));
        const ProcessResult compiled = shell(kCheckedCc + "*.c -o sensor");
        ASSERT_EQ(compiled.exitCode, 0) << compiled.output;
    }

    ProcessResult feed(const std::string& text) const {
        scratch.write("rows.csv", text);
        return shell("./sensor < rows.csv");
    }

    /// Nine digits tell any two codes of 16 bits apart.
    void expectIntegerInference(const QuantizedNetwork& network, std::size_t rows = 300) const {
        Recording recording = randomRecording(network, rows, 7);
        std::ranges::fill(recording.readings.row(5), 1e308);
        std::ranges::fill(recording.readings.row(6), -1e308);
        std::ranges::fill(recording.readings.row(7), -1.5 * network.inputFormat.scale);
        const Matrix<double> predicted = predict(network, recording);
        std::string given;
        std::string expected;
        for (std::size_t row = 0; row < rows; ++row) {
            given += fmt::format("{}\n", fmt::join(recording.readings.row(row), ","));
            expected += fmt::format("{:.9g}\n", fmt::join(predicted.row(row), ","));
        }
        build(network);
        EXPECT_EQ(feed(given).output, expected);
    }

    Scratch scratch;
};

/// With all that the templates can leave out, but for windows.
QuantizedNetwork fullNetwork() {
    QuantizedNetwork network = randomNetwork(
        {.widths = {3, 6, 4}, .history = {{2, TapKind::Delay, 3}, {0, TapKind::Average, 2}, {2, TapKind::Delay, 1}}},
        1);
    network.inputStage.channels[1] = {.terms = {{0, 0.5}, {1, -1.0 / 3}, {2, 1e-3}}, .offset = 0.1};
    network.outputs = {{"a", 3e-5, 1}, {"b", -1e-4, 0}, {"c", 1e-3, -2}, {"d", 0.02, 0}};
    network.softmax = true;
    return network;
}

TEST_F(CModel, EqualsIntegerInferenceOnAwkwardNetworks) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        expectIntegerInference(awkwardNetwork(seed));
    }
}

TEST_F(CModel, EqualsIntegerInferenceOnImages) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        const int bits = seed % 3 == 0 ? 16 : 8;
        const RandomNetworkShape shape{{0, 4, 3}, bits, bits, bits, 16, /*hasZeroPoints=*/seed % 2 == 0};
        expectIntegerInference(randomImageNetwork(shape, seed), 40);
    }
}

TEST_F(CModel, RequantisesProductsOfOver64Bits) {
    QuantizedNetwork network = randomNetwork({{3, 63}, 16, 32, 16, 16, /*hasZeroPoints=*/true}, 2);
    auto& layer = std::get<DenseLayer>(network.layers.front());
    std::mt19937 random(2);
    for (int shift = 0; shift <= Requantiser::kMaxShift; ++shift) {
        // Each neuron's weights and multiplier suit its shift, so that its results do not all saturate.
        const int multiplierBits = std::clamp(shift / 2, 1, 31);
        const std::int64_t divisor = std::int64_t{1} << std::clamp(32 - shift + multiplierBits, 0, 30);
        layer.requantisers[shift] = {static_cast<std::int32_t>(random() >> (32 - multiplierBits) | 1), shift};
        layer.biases[shift] = shift;
        for (std::int32_t& weight : layer.weights.row(shift)) {
            weight = static_cast<std::int32_t>(layer.weightZeroPoint +
                                               (std::int64_t{weight} - layer.weightZeroPoint) / divisor);
        }
    }
    must(validate(network));
    expectIntegerInference(network);
}

TEST_F(CModel, MixesInputsAndGivesProbabilities) {
    expectIntegerInference(fullNetwork());
}

TEST_F(CModel, ARestartForgetsTheHistory) {
    const QuantizedNetwork network = fullNetwork();
    must(writeFiles(scratch.path(), cModelSources(network, "a test")));
    scratch.write("main.c", R"(#include <stdio.h>
        #include "soft_sensor.h"
        int main(void) {
            soft_sensor sensor;
            for (int32_t i = 0, outputs[4]; i < 9; ++i) {
                if (i == 0 || i == 5) soft_sensor_restart(&sensor);
                soft_sensor_infer(&sensor, (int32_t[]){20 * i - 90, INT32_MAX, 50 - 11 * i}, outputs);
                printf("%d ", outputs[0]);
            }
        })");
    Codes inputs(0, 3);
    for (int row = 0; row < 9; ++row) {
        inputs.appendRow(std::array{20 * row - 90, 127, 50 - 11 * row});
    }
    const Codes outputs = inferCodes(network, inputs, RowList{5});
    std::string expected;
    for (int row = 0; row < 9; ++row) {
        expected += fmt::format("{} ", outputs(row, 0));
    }
    EXPECT_EQ(shell(kCheckedCc + "*.c && ./a.out").output, expected);
}

TEST_F(CModel, BuildsForTheCortexM0AndInfersWithoutFloatsOrALibrary) {
    for (const QuantizedNetwork& network : {fullNetwork(), randomImageNetwork({{0, 4, 3}, 16, 16, 16}, 3)}) {
        must(writeFiles(scratch.path(), cModelSources(network, "a test")));
        const ProcessResult built = shell(kCortexM0Cc + "-c *.c && " + kCortexM0Cc +
                                          "-nostdlib -e soft_sensor_infer soft_sensor.o -lgcc -o core.elf && "
                                          "arm-none-eabi-nm core.elf");
        EXPECT_EQ(built.exitCode, 0) << built.output;
        EXPECT_THAT(built.output, testing::Not(testing::ContainsRegex("__aeabi_[df]")));
    }
}

TEST_F(CModel, ReadsRowsAsUsersSaveThem) {
    QuantizedNetwork network = randomNetwork({.widths = {2, 4, 1}}, 1);
    network.inputStage.columns[0].name = "T, \"in\" (°C) */ ?\?/";
    network.inputStage.columns[1].name = "%s \\";
    build(network, "*/\n#error {{title}} \\");
    const std::string clean = feed("0.5,-0.25\n0.125,0.75\n").output;
    ASSERT_EQ(std::ranges::count(clean, '\n'), 2);
    for (const char* const text :
         {"\xEF\xBB\xBF"
          "0.5,-0.25\r\n\r\n,\r\n 0.125 , \"0.75\"",
          "0.5,-0.25\r+0.125,7.5e-1\r",
          "\xEF\xBB\xBF%S \\,Time,\"T, \"\"in\"\" (°C) */ ?\?/\"\n-0.25,x,0.5\n0.75,y,0.125\n"}) {
        EXPECT_EQ(feed(text).output, clean) << text;
    }
    EXPECT_EQ(feed("a,b\n0.5,-0.25\n0.125,0.75\n").output,
              "line 1 has other names than the model's, so the columns are taken in their order.\n" + clean);
    for (const auto& [text, message] : {std::pair("1,2\r\n1,2,3\r\n", "line 2: the row has 3 cells instead of 2"),
                                        {"0,5;0\n", "line 1: '5;0' is not a number"},
                                        {"1,\n", "line 1: '' is not a number"},
                                        {"1,nan\n", "line 1: a reading is not a finite number"},
                                        {"%s \\,other\n1,2\n", "a header with the column 'T, "}}) {
        const ProcessResult refused = feed(text);
        EXPECT_EQ(refused.exitCode, 1) << text;
        EXPECT_THAT(refused.output, HasSubstr(message));
    }
}

}  // namespace
}  // namespace softsensor
