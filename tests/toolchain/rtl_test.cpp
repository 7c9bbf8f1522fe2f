#include <tuple>

#include <fmt/format.h>

#include "base/files.h"
#include "hdl/vectors.h"
#include "process/run_process.h"
#include "toolchain/checks.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

Design smallDesign() {
    return designOf(randomNetwork({.widths = {3, 4, 1}}, 1), kIce40, {.lanes = 4});
}

ProcessResult makeCheck(const FileSet& files) {
    const TemporaryFolder folder = must(TemporaryFolder::make());
    must(writeFiles(folder.path() / "dé sign", files));
    return must(runProcess(
        {.program = "/usr/bin/env", .arguments = {"make", "check"}, .folder = folder.path() / "dé sign"}, {}));
}

struct PaperCase {
    int layers;
    int neurons;
    Architecture architecture;
    int mostCycles;
};

class PaperNetwork : public testing::TestWithParam<PaperCase> {};

TEST_P(PaperNetwork, MatchesOnAsManyRowsAsDs1WithinThePapersCycles) {
    const PaperCase& given = GetParam();
    const Design design =
        designOf(randomNetwork(paperShape(given.layers, given.neurons), 1), kIce40, {given.architecture}, 1807);
    const Verification verification = verify(design);
    expectMatch(design, verification);
    EXPECT_GT(verification.vectors, 2807);
    EXPECT_LE(verification.cycles, given.mostCycles);
}

INSTANTIATE_TEST_SUITE_P(
    Rtl, PaperNetwork,
    testing::Values(PaperCase{5, 30, Architecture::Sequential, 1334}, PaperCase{5, 30, Architecture::Parallel, 66},
                    PaperCase{6, 60, Architecture::Sequential, 8357}, PaperCase{6, 60, Architecture::Parallel, 480}),
    [](const auto& test) { return nameOf(test.param.architecture) + std::to_string(test.param.neurons); });

TEST(Rtl, AwkwardNetworksMatchInThePredictedCycles) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        const Design design = designOf(awkwardNetwork(seed), seed % 2 == 0 ? kIce40 : kSpartan, awkwardOptions(seed));
        expectMatch(design, verify(design));
    }
}

TEST(Rtl, TheWidestWeightsAndTheDeepestNetworkMatch) {
    for (const RandomNetworkShape& shape : {RandomNetworkShape{.widths = {2, 3, 2}, .inputBits = 16, .weightBits = 30},
                                            RandomNetworkShape{.widths = std::vector(18, 3)}}) {
        const Design design = designOf(randomNetwork(shape, 1), kIce40);
        expectMatch(design, verify(design));
    }
}

TEST(Rtl, TiesGoUpOnBothSidesOfZeroAndNothingWraps) {
    // Half of x, in three bits.
    QuantizedNetwork network = randomNetwork({.widths = {1, 1}, .outputBits = 3}, 1);
    auto& layer = std::get<DenseLayer>(network.layers[0]);
    layer.weights(0, 0) = 1;
    layer.biases = {0};
    layer.requantisers = {{1, 1}};
    for (const char* device : {kIce40, kSpartan}) {
        Design design = designOf(network, device);
        design.files[kVectorFile] = "-1 0\n-3 -1\n-2 -1\n1 1\n3 2\n6 3\n7 3\n127 3\n-7 -3\n-9 -4\n-10 -4\n-128 -4\n";
        design.files[kRestartFile] = "";
        expectMatch(design, verify(design));
    }
}

TEST(Rtl, OneCorruptedWeightFailsAndIsTracedToItsLayer) {
    for (const auto& [word, layer] : {std::pair{0, "neuron 0 of layer 0"}, std::pair{3, "neuron 0 of layer 1"}}) {
        Design design = smallDesign();
        corruptWeight(design, word);
        const Verification verification = verify(design);
        EXPECT_FALSE(verification.passed());
        EXPECT_THAT(verification.firstMismatch, HasSubstr("of vectors.txt: output 0 is"));
        EXPECT_THAT(verification.firstMismatch, HasSubstr(layer));
        EXPECT_THAT(verification.waveform, testing::StartsWith("GHDLwave"));
    }
}

TEST(Rtl, MissingUndefinedAndFleetingResultsFail) {
    for (const auto& [old, replacement, message] :
         {std::tuple{"out_valid <= '1'", "out_valid <= '0'", "no result"},
          {"std_logic_vector(bits(OUTPUT_BITS - 1 downto 0))", "(others => 'X')", "undefined"},
          {" and out_ready = '1'", "", "changed before it was taken"}}) {
        Design design = smallDesign();
        replaceIn(design, "rtl/output_register.vhd", old, replacement);
        const Verification verification = verify(design);
        EXPECT_FALSE(verification.passed());
        EXPECT_THAT(verification.firstMismatch, HasSubstr(message));
    }
}

TEST(Rtl, LoadedWeightsMustPassTheirChecksum) {
    Design design = designOf(randomNetwork({.widths = {3, 130, 130, 1}}, 1), kIce40);
    ASSERT_TRUE(design.plan.loadsWeights());
    for (const auto& [name, text] : vectorFiles(must(readVectorFiles(design.files, 4)).slice(0, 10))) {
        design.files[name] = text;
    }
    expectMatch(design, verify(design));
    design.files.at(kWeightImageFile)[100] ^= 1;
    EXPECT_THAT(verify(design).firstMismatch, HasSubstr("weights.bin is not this network's"));
}

TEST(Rtl, ACancelledJobSaysSo) {
    std::stop_source source;
    source.request_stop();
    const auto result = verifyRtl(smallDesign(), {}, {.stop = source.get_token()});
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().kind, ErrorKind::Cancelled);
}

TEST(Folder, MakeCheckPassesWhateverTheUsersNames) {
    QuantizedNetwork network = randomNetwork({.widths = {3, 2, 1}}, 1);
    const std::string name = "signal a\"; -- [exit] $(error x) {{lanes}} é…\nend;\r\f";
    network.inputStage.columns[0].name = network.outputs[0].name = name;
    const Design design = must(generateDesign(network, {}, name, must(findDevice(kSpartan)), {}));
    const ProcessResult run = makeCheck(design.files);
    EXPECT_EQ(run.exitCode, 0) << run.output;
    EXPECT_THAT(run.output, testing::Not(HasSubstr("warning")));
}

TEST(Folder, MakeCheckFailsOnWrongShortEmptyOrMissingVectors) {
    FileSet files = smallDesign().files;
    for (const char* vectors : {"0 0 0 40000\n", "0 0 0\n", ""}) {
        files[kVectorFile] = vectors;
        EXPECT_NE(makeCheck(files).exitCode, 0) << vectors;
    }
    files.erase(kVectorFile);
    EXPECT_NE(makeCheck(files).exitCode, 0);
}

TEST(Folder, TheScalingPackageGivesTheCodesAndValuesOfIntegerInference) {
    QuantizedNetwork network = randomNetwork({.widths = {3, 2, 2}, .hasZeroPoints = true}, 1);
    network.inputStage.channels[1].terms.push_back({.column = 0, .gain = -0.37});
    const Recording recording = randomRecording(network, 40, 1);
    const Codes inputs = quantiseInputs(network, recording.readings);
    const Codes outputs = inferCodes(network, inputs, recording.restarts);
    const Matrix<double> values = predict(network, recording);
    std::string checks;
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
        checks += fmt::format(
            "assert input_code({}, ({:.17e})) = {};\nassert abs (output_value({}, {}) - ({:.17e})) < 1.0e-9;\n",
            row % 3, fmt::join(recording.readings.row(row), ", "), inputs(row, row % 3), row % 2, outputs(row, row % 2),
            values(row, row % 2));
    }
    FileSet files = designOf(network, kIce40).files;
    files[kTestBenchFile] =
        "use work.scaling_pkg.all; entity soft_sensor_tb is end; architecture bench of soft_sensor_tb is "
        "begin process begin\n" +
        checks + "std.textio.write(std.textio.output, \"PASSED\" & LF); wait; end process; end;";
    const ProcessResult run = makeCheck(files);
    EXPECT_EQ(run.exitCode, 0) << run.output;
}

TEST(Rtl, AFaultInTheMultiplierThatOnlySynthesisUsesFails) {
    Design design = smallDesign();
    replaceIn(design, "rtl/arithmetic_pkg.vhd", "return to_signed(sum, SUM_BITS) *",
              "return to_signed(sum / 2, SUM_BITS) *");
    EXPECT_FALSE(verify(design).passed());
}

TEST(Rtl, AResetThatLeavesAResultFails) {
    Design design = smallDesign();
    replaceIn(design, "rtl/output_register.vhd", "rst = '1'", "rst = '1' and now < 20 ns");
    EXPECT_THAT(verify(design).firstMismatch, HasSubstr("a result outlasts the reset"));
}

TEST(Rtl, EachResetInThePipelineIsNeeded) {
    for (const char* reset :
         {"taking    <= false;", "hidden_at <= (others => false);", "final_at  <= (others => false);"}) {
        Design design = designOf(randomNetwork({.widths = {3, 4, 2}}, 1), kSpartan);
        replaceIn(design, "rtl/rescaler.vhd", reset, "");
        EXPECT_FALSE(verify(design).passed()) << reset;
    }
}

TEST(Folder, MakeCheckTriesEachKindOfTop) {
    const RandomNetworkShape shape{.widths = {3, 2, 2},
                                   .inputBits = 11,
                                   .outputBits = 9,
                                   .hasZeroPoints = true,
                                   .history = {{.channel = 1, .length = 2}}};
    const std::vector<std::pair<QuantizedNetwork, Architecture>> kinds{
        {randomNetwork(shape, 1), Architecture::Parallel},
        {randomNetwork(shape, 2), Architecture::Unrolled},
        {randomImageNetwork({.widths = {1, 2}}, 1), Architecture::Parallel}};
    for (const auto& [network, architecture] : kinds) {
        for (const char* board : {"elastic-node-v5", "axi-stream"}) {
            Design design = designOf(network, kSpartan, {.architecture = architecture, .board = board});
            const ProcessResult run = makeCheck(design.files);
            EXPECT_THAT(run.output, testing::AllOf(HasSubstr("The top matches"), testing::Not(HasSubstr("warning"))))
                << board;
            replaceIn(design, "rtl/soft_sensor_top.vhd", "rst => rst,\n", "rst => '1',\n");
            EXPECT_NE(makeCheck(design.files).exitCode, 0) << board;
        }
    }
}

}  // namespace
}  // namespace softsensor
