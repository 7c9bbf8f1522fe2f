#include "exchange/onnx_export.h"

#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "data/table_reader.h"
#include "exchange/onnx_import.h"
#include "process/run_process.h"
#include "support/random_network.h"
#include "support/scratch.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

struct Case {
    std::string name;
    Network network;
    Recording recording;
    bool canBeImported = true;
};

/// Moves the readings far from zero, and gives the outputs units.
Case inEngineeringUnits(std::string name, QuantizedNetwork network, bool mixes) {
    Recording recording = randomRecording(network, 300, 5);
    for (double& reading : recording.readings.cells()) {
        reading = static_cast<float>(1000 + 10 * reading);
    }
    for (InputColumn& column : network.inputStage.columns) {
        column = {column.name, 990, 1010};
    }
    for (InputChannel& channel : network.inputStage.channels) {
        channel = {{{channel.terms.front().column, 0.11}}, -110.03};
    }
    if (mixes) {
        network.inputStage.channels.back().terms.push_back({0, -0.031});
        network.inputStage.channels.back().offset += 31;
    }
    network.outputs.front() = {"Flow", 0.37, 250};
    return {std::move(name), std::move(network), std::move(recording)};
}

Case inFloats(Case quantised, double channelLimit) {
    FloatNetwork real = unrounded(std::get<QuantizedNetwork>(quantised.network));
    real.channelLimit = channelLimit;
    return {"float-" + quantised.name, real, quantised.recording};
}

std::vector<Case> cases() {
    std::vector<Case> all;
    const std::vector<HistoryTap> taps{
        {2, TapKind::Delay, 255}, {0, TapKind::Average, 12}, {1, TapKind::Delay, 1}, {2, TapKind::Average, 1}};
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const bool mixes = seed % 2 == 0;
        RandomNetworkShape shape{.widths = {3, 7, 5, 2}, .activationBits = 6, .outputBits = 8};
        shape.hasZeroPoints = seed % 3 == 0;
        shape.digits = seed % 4 == 1 ? std::optional(1) : std::nullopt;  // Ties are frequent then.
        all.push_back(inEngineeringUnits(fmt::format("dense-{}", seed), randomNetwork(shape, seed), mixes));

        const QuantizedNetwork images = randomImageNetwork(shape, seed);
        all.push_back(inEngineeringUnits(fmt::format("image-{}", seed), images, seed == 8));
        all.back().canBeImported = std::ranges::none_of(images.layers, [](const Layer& layer) {
            return neuronsOf(layer) == nullptr && std::get<Pooling>(layer).kind == PoolKind::Average;
        });
        all.push_back(inFloats(all.back(), FloatNetwork().channelLimit));

        shape.history.assign(taps.begin(), taps.begin() + seed % 5);
        shape.history.erase(shape.history.begin(), shape.history.begin() + (seed == 7 ? 1 : 0));
        all.push_back(
            inFloats(inEngineeringUnits(fmt::format("history-{}", seed), randomNetwork(shape, seed), mixes), 0.9));
    }
    all.push_back(all.back());
    all.back().name = "softmax";
    auto& classifier = std::get<FloatNetwork>(all.back().network);
    classifier.outputs = {{"a", 0.01, 1}, {"b", 0.02, 0}};
    classifier.softmax = true;
    return all;
}

/// An FP32 model agrees to rounding. A quantised one has the same codes, but for the rare value within FP32's
/// rounding of a tie.
void expectAgreement(const Case& each, const Matrix<double>& got) {
    const Matrix<double> expected = predict(each.network, each.recording);
    ASSERT_EQ(got.cells().size(), expected.cells().size()) << each.name;
    const auto [lowest, highest] = std::ranges::minmax(expected.cells());
    ASSERT_LT(lowest, highest) << each.name;
    std::set<std::size_t> differing;
    for (std::size_t index = 0; index < got.cells().size(); ++index) {
        if (!(std::abs(got.cells()[index] - expected.cells()[index]) < 1e-5 * std::max(-lowest, highest))) {
            differing.insert(index / got.columns());
        }
    }
    EXPECT_LE(differing.size(), needsQonnx(each.network) ? got.rows() / 100 : 0) << each.name;
}

std::string checkWith(const char* python, const Scratch& folder, const std::vector<Case>& all, bool runs) {
    for (const Case& each : all) {
        folder.write(each.name + ".onnx", must(exportOnnx(each.network, "a test")));
        std::string rows;
        for (std::size_t row = 0; runs && row < each.recording.readings.rows(); ++row) {
            rows += fmt::format("{}\n", fmt::join(each.recording.readings.row(row), ","));
        }
        folder.write(each.name + ".in", rows);
    }
    return must(runChecked({.program = python, .arguments = {CHECK_EXPORTS, folder.path(), runs ? "--run" : ""}}, {}));
}

TEST(OnnxExport, ImportedAgainItPredictsTheSame) {
    for (const Case& each : cases()) {
        const Result<FloatNetwork> imported = importOnnx(each.name, must(exportOnnx(each.network, "a test")));
        if (each.canBeImported) {
            expectAgreement(each, predict(must(imported), each.recording));
        } else {
            EXPECT_THAT(messageOf(imported), HasSubstr("the Quant that gives"));
        }
    }
}

TEST(OnnxExport, PassesTheChecker) {
    const std::vector<Case> all = cases();
    EXPECT_EQ(std::ranges::count(checkWith("/usr/bin/python3", Scratch(), all, /*runs=*/false), '\n'), all.size());
}

TEST(OnnxExport, AgreesWithOnnxRuntime) {
    const char* const python = std::getenv("SOFTSENSOR_ONNX_PYTHON");
    if (python == nullptr) {
        GTEST_SKIP() << "Set SOFTSENSOR_ONNX_PYTHON to a Python that has onnx and onnxruntime.";
    }
    const Scratch folder;
    const std::vector<Case> all = cases();
    checkWith(python, folder, all, /*runs=*/true);
    for (const Case& each : all) {
        const Table table = must(readTable(folder / (each.name + ".out")));
        Matrix<double> got(table.rowCount(), table.columns.size());
        for (std::size_t index = 0; index < got.cells().size(); ++index) {
            got.cells()[index] = table.columns[index % got.columns()].values[index / got.columns()];
        }
        expectAgreement(each, got);
    }
}

TEST(OnnxExport, QonnxRefusesHistoryByName) {
    const Network network = randomNetwork({.widths = {2, 3, 1}, .history = {{0, TapKind::Delay, 4}}}, 1);
    EXPECT_THAT(messageOf(exportOnnx(network, "")), HasSubstr("history (delays of 4 samples)"));
}

TEST(OnnxExport, AHistoryThatWasEditedIsNotTakenForWhatItSays) {
    const FloatNetwork network =
        unrounded(randomNetwork({.widths = {2, 3, 1}, .history = {{0, TapKind::Delay, 4}}}, 1));
    std::string bytes = must(exportOnnx(network, ""));
    ASSERT_EQ(must(importOnnx("a.onnx", bytes)).history, network.history);
    bytes.replace(bytes.find("delay 0 4"), 9, "delay 0 5");
    EXPECT_THAT(messageOf(importOnnx("a.onnx", bytes)), HasSubstr("GatherElements"));
}

}  // namespace
}  // namespace softsensor
