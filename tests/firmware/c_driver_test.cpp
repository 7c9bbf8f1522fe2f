#include "firmware/c_driver.h"

#include <gmock/gmock.h>

#include "data/table_reader.h"
#include "firmware/board_log.h"
#include "hdl/circuits.h"
#include "support/c_compilers.h"
#include "support/scratch.h"
#include "toolchain/ghdl_verilog.h"
#include "toolchain/verilator.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

/// Runs the driver against the design's own VHDL, and expects its log to have integer inference's answers.
std::string driveAndCompare(const Design& design, std::size_t firstVectors) {
    const Toolbox tools;
    const JobContext job;
    const Workspace workspace = must(Workspace::open(design, tools, job));
    const TestVectors all = must(workspace.vectors());
    TestVectors vectors = all.slice(0, firstVectors);
    vectors.append(all, all.restarts.back(), 4);  // Extremes.

    Workspace::Arguments translation{"--synth", "--std=08", "--out=verilog"};
    translation.insert(translation.end(), design.sources.begin(), design.sources.end());
    translation.insert(translation.end(), {"-e", kTopEntity});
    must(workspace.write(must(cDriverSources(design.network, vectors, "a test"))));
    must(workspace.write({{"host/top.v", must(repairGhdlVerilog(must(workspace.capture(Tool::Ghdl, translation))))},
                          {"host/cells.v", ""},
                          {"host/host.cpp", must(readFile(TEST_FOLDER "/spi_host.cpp.in"))}}));
    must(compileSimulator(workspace, "host", Tracing::Off));
    std::string output =
        must(runChecked({.program = workspace.path() / "host/simulator", .folder = workspace.path()}, job));

    const std::size_t outputs = design.network.outputs.size();
    const BoardLog log = must(readBoardLog(must(parseTable("log", output)), outputs, vectors.rows.rows()));
    EXPECT_EQ(log.answers.size(), vectors.rows.rows()) << output;
    for (const LoggedAnswer& answer : log.answers) {
        EXPECT_THAT(answer.codes, testing::ElementsAreArray(vectors.rows.row(answer.vector).last(outputs)))
            << "vector " << answer.vector;
    }
    EXPECT_THAT(output, HasSubstr("loose open: the FPGA does not answer\n# loose run: the FPGA does not answer"));
    EXPECT_THAT(output, HasSubstr("cut run: an SPI transfer failed"));
    return output;
}

TEST(CDriver, RunsACircuitWithHistoryAndNarrowSignedOutputs) {
    const QuantizedNetwork network = randomNetwork(
        {.widths = {3, 5, 2}, .outputBits = 5, .history = {{0, TapKind::Delay, 2}, {1, TapKind::Average, 2}}}, 1);
    EXPECT_THAT(driveAndCompare(designOf(network, kIce40, {.lanes = 2}), 80), HasSubstr("# open: done"));
}

TEST(CDriver, SendsWideCodesInSeveralFramesAndFindsTheMovedRunRegister) {
    const QuantizedNetwork network = randomNetwork({.widths = {51, 3, 17}, .inputBits = 11, .outputBits = 12}, 2);
    driveAndCompare(designOf(network, kSpartan, {.architecture = Architecture::Sequential}), 10);
}

TEST(CDriver, SendsAnImage) {
    driveAndCompare(designOf(randomImageNetwork({.widths = {0, 4, 3}}, 4), kIce40, {.lanes = 1}), 6);
}

TEST(CDriver, LoadsWeightsAndNoticesWrongOnes) {
    Device device = must(findDevice(kIce40));
    device.ramBlocks = 2;  // So that even a small network's weights go into SPRAM.
    const Design design = must(generateDesign(randomNetwork(paperShape(5, 60), 1), {}, "", device, {.lanes = 4}));
    ASSERT_TRUE(design.plan.loadsWeights());
    EXPECT_THAT(driveAndCompare(design, 2),
                HasSubstr("# open: the FPGA lacks its weights\n# early run: the FPGA lacks its weights\n"
                          "# wrong weights: the FPGA lacks its weights\n# right weights: done\n"));
}

TEST(CDriver, BuildsWithoutWarningsForTheCortexM0) {
    const Scratch scratch;
    const QuantizedNetwork network = randomNetwork({.widths = {3, 5, 2}}, 1);
    must(writeFiles(scratch.path(), must(cDriverSources(network, must(makeVectors(network, {})), "a test"))));
    const Command compile{.program = "/bin/sh", .arguments = {"-c", kCortexM0Cc + "-c *.c"}, .folder = scratch.path()};
    EXPECT_EQ(must(runChecked(compile, {})), "");
}

}  // namespace
}  // namespace softsensor
