#include <sstream>

#include "cli/shell.h"
#include "support/c_compilers.h"
#include "support/shared_data.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

class Deploy : public Shell {
protected:
    void trainOnTheExample(const std::string& options) const {
        succeed(
            "softsensor examples --out . && softsensor new p.ssproj --data synthetic-venturi-1.csv && "
            "softsensor train p.ssproj --folds 1 --restarts 1 --epochs 20 " +
            options);
    }

    /// A programmer that records how it was called, and the hash of the file that it was given.
    void addStandIn(const std::string& name, const std::string& ending = "") const {
        scratch.write("tools/" + name,
                      "#!/bin/bash\necho \"${0##*/} $* $(sha256sum < \"${!#}\")\" >> \"${0%/*}/calls\"\n" + ending);
        succeed("chmod +x tools/*");
    }

    std::vector<double> predictions(const std::string& model) const {
        std::istringstream lines(
            succeed("softsensor predict p.ssproj --data synthetic-venturi-1.csv --out out.csv >&2 --model " + model +
                    " && tail -n +2 out.csv"));
        return {std::istream_iterator<double>(lines), {}};
    }
};

TEST_F(Deploy, TheCEqualsIntegerInferenceOnAllOfDs1) {
    SKIP_WITHOUT_SHARED_DATA();
    succeed(
        R"(cp "$SOFTSENSOR_SHARED"/datasets/DS1.* . && softsensor new p.ssproj --data DS1.csv --split DS1.split.csv)");
    succeed(
        "softsensor train p.ssproj --bits 8 --folds 1 --restarts 1 && softsensor export p.ssproj --format c --out c");
    EXPECT_EQ(succeed("ls c"), "main.c\nsoft_sensor.c\nsoft_sensor.h\nsoft_sensor_units.c\nsoft_sensor_units.h\n");
    EXPECT_THAT(scratch.read("c/soft_sensor.h"), HasSubstr("It remembers earlier samples"));
    const std::string fromC = succeed(kCheckedCc + "c/*.c -o sensor && ./sensor < DS1.csv");
    EXPECT_EQ(std::ranges::count(fromC, '\n'), 1807);
    EXPECT_EQ(fromC, succeed("softsensor predict p.ssproj --data DS1.csv --out out.csv >&2 && "
                             R"(LC_ALL=C awk 'NR > 1 { printf "%.9g\n", $1 }' out.csv)"));
}

TEST_F(Deploy, AModelExportedAndImportedAgainPredictsTheSame) {
    trainOnTheExample("--bits 32");
    succeed("softsensor train p.ssproj --folds 1 --restarts 1 --epochs 20 --bits 8 --history none");
    succeed("softsensor train p.ssproj --folds 1 --restarts 1 --epochs 20 --bits 4 --recipe paper");
    for (const auto& [model, format] :
         {std::pair<std::string, std::string>("1", "onnx"), {"2", "qonnx"}, {"3", "qonnx"}}) {
        succeed("softsensor export p.ssproj --out m.onnx --model " + model + " --format " + format);
        const std::string again = json("softsensor import p.ssproj m.onnx")["models"][0]["id"].dump();
        EXPECT_THAT(predictions(again), testing::Pointwise(testing::DoubleNear(1e-3), predictions(model))) << model;
    }
}

TEST_F(Deploy, AnExportIsRefusedByItsCauseAndLosesNothing) {
    trainOnTheExample("--bits 32,8 --history none");
    const std::string start = "softsensor export p.ssproj ";
    expectFailure(start + "--model 1 --format c --out c", 1, "model 1 is FP32");
    expectFailure(start + "--model 1 --format qonnx --out m.onnx", 1, "Export it as ONNX");
    expectFailure(start + "--model 2 --format onnx --out m.onnx", 1, "Export it as QONNX");
    expectFailure(start + "--format qonnx --out p.ssproj --force", 2, "a place of its own");
    expectFailure(start + "--format qonnx --out .", 1, "this is a folder");
    expectFailure(start + "--format verilog --out v", 2, "Use one of: c, driver");
    scratch.write("mine/main.c", "my own");
    for (const char* const rest : {"c --out mine", "qonnx --out mine/main.c", "vectors --out mine/main.c"}) {
        expectFailure(start + "--format " + rest, 1, "made or edited by someone else");
    }
    EXPECT_EQ(succeed("ls -A mine && cat mine/main.c"), "main.c\nmy own");
}

TEST_F(Deploy, ProgramsABoardOnlyAfterAYesAndComparesItsLog) {
    trainOnTheExample("--bits 8 --neurons 3 --history none");
    addStandIn("iceprog");
    addStandIn("openFPGALoader", "echo 'Wait for CDONE FAIL'");
    scratch.write("softsensor/settings.yaml",
                  "tools: {iceprog: ../tools/iceprog, openFPGALoader: ../tools/openFPGALoader}");
    const std::string circuit = " p.ssproj --device ice40up5k --lanes 1 ";
    const std::string hash =
        succeed("softsensor synth" + circuit + "--out vhdl >&2 && sha256sum < vhdl/soft_sensor.bin");

    expectFailure("softsensor program" + circuit, 1, "What it holds now is lost");
    expectFailure("echo no | softsensor program" + circuit, 1, "the board was not programmed");
    expectFailure("softsensor program" + circuit + "--yes --bitstream p.ssproj.missing", 1, "cannot be read");
    expectFailure("softsensor program" + circuit + "--yes --bitstream vhdl/README.md", 1, "not a bitstream");
    EXPECT_FALSE(std::filesystem::exists(scratch / "tools/calls"));
    succeed("echo yes | softsensor program" + circuit);
    succeed("softsensor program" + circuit + "--yes --memory sram --cable 'i:1:2; x'");
    expectFailure("softsensor program" + circuit + "--yes --programmer openFPGALoader", 1, "CDONE FAIL");
    EXPECT_EQ(scratch.read("tools/calls"),
              "iceprog soft_sensor.bin " + hash + "iceprog -d i:1:2; x -S soft_sensor.bin " + hash +
                  "openFPGALoader --board=ice40_generic --write-flash --verify --offset=0 soft_sensor.bin " + hash);

    succeed("softsensor export p.ssproj --format vectors --out v.csv && sed 1s/expected/output/ v.csv > right.csv");
    scratch.write("power.csv", "Time (s);Power (W)\r\n0;0,001\r\n1;0,003\r\n");
    const std::string validate = "softsensor validate --device ice40up5k --lanes 1 p.ssproj ";
    const nlohmann::json right = json(validate + "right.csv");
    EXPECT_EQ(right["outputs"]["mismatches"], 0);
    EXPECT_EQ(right["outputs"]["vectors"].dump() + "\n", succeed("wc -l < vhdl/vectors.txt"));
    const nlohmann::json listed = json("softsensor list p.ssproj");
    EXPECT_NEAR(right["outputs"]["test_mse"], listed["models"][0]["test_mse"], 1e-6);

    const nlohmann::json both = json(validate + "power.csv");
    EXPECT_EQ(both["outputs"], right["outputs"]);
    EXPECT_DOUBLE_EQ(both["power"]["mean_mw"], 2);
    EXPECT_DOUBLE_EQ(both["power"]["energy_uj"], 2e-3 * listed["builds"][0]["latency_us"].get<double>());
    expectFailure("sed -E '9s/,[^,]*$/,99999/' right.csv > wrong.csv && " + validate + "wrong.csv", 1,
                  "first on line 9: output 0 of vector 7 is 99999 instead of");
    EXPECT_THAT(succeed("softsensor synth p.ssproj --device ice40up5k --lanes 1 --out vhdl"),
                testing::HasSubstr("Not ready"));
    expectFailure(validate + "v.csv", 1, "no column 'output 0'");
}

TEST_F(Deploy, WeightsGoToTheFlashBeforeTheBitstream) {
    trainOnTheExample("--bits 8 --hidden 100,100,100 --recipe paper --history none --patience 1");
    addStandIn("iceprog");
    addStandIn("openFPGALoader");
    scratch.write("vendor.bin", "\xFF\x7E\xAA\x99\x7E");
    scratch.write("vendor.bit", "\xFF\xAA\x99\x55\x66");
    const std::string program = R"(PATH="$PWD/tools:$PATH" softsensor program p.ssproj --yes --lanes 2 )";
    succeed(program + "--device ice40up5k --bitstream vendor.bin");
    succeed(program + "--device xc7s15 --bitstream vendor.bit --cable digilent");
    expectFailure(program + "--device xc7s15 --bitstream vendor.bin", 1, "not a bitstream for the XC7S15");
    expectFailure(program + "--device xc7s15 --programmer iceprog", 2, "Use openFPGALoader");
    EXPECT_THAT(scratch.read("tools/calls"),
                testing::MatchesRegex("iceprog -o 131072 weights.bin [^\n]*\niceprog soft_sensor.bin [^\n]*\n"
                                      "openFPGALoader --fpga-part=xc7s15ftgb196 --cable=digilent --write-flash .*"));
}

}  // namespace
}  // namespace softsensor
