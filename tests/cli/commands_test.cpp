#include "cli/shell.h"
#include "process/toolbox.h"
#include "support/shared_data.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Commands = Shell;

TEST_F(Commands, InspectGivesNullsForColumnsWithoutNumbers) {
    scratch.write("a.csv", "when;level\n2024-01-01;1,5\n2024-01-02;\n2024-01-03;2,5\n");
    const auto table = json("softsensor inspect a.csv");
    EXPECT_EQ(table["rows"], 3);
    EXPECT_TRUE(table["columns"][0].at("mean").is_null());
    EXPECT_EQ(table["columns"][1],
              R"({"name":"level","unit":"","kind":"number","min":1.5,"max":2.5,"mean":2,"missing":1})"_json);
}

TEST_F(Commands, TrainListAndPredictAgree) {
    succeed(
        "softsensor examples --out . && softsensor new p.ssproj --data synthetic-venturi-1.csv synthetic-venturi-2.csv "
        "--split forward");
    const auto trained = json(
        "softsensor train p.ssproj --dataset synthetic-venturi-2 --layers 4,5 --neurons 6 --bits 8 --history none "
        "--epochs 15 --patience 0 --restarts 2");
    EXPECT_EQ(trained["runs"], 4);
    EXPECT_EQ(trained["epochs"], 60);
    EXPECT_GT(trained.at("linear_test_mse"), 0);
    EXPECT_EQ(json("softsensor list p.ssproj")["models"], trained["models"]);
    const auto& model = trained["models"].at(1);
    EXPECT_EQ(std::vector({model["layers"], model["neurons"], model["bits"]}), std::vector<nlohmann::json>({5, 6, 8}));

    // The forward split tests on the last eighth of the rows: awk works out that error again from the two files.
    succeed("softsensor predict p.ssproj --model 2 --data synthetic-venturi-2.csv --out y.csv");
    const std::string mse = succeed(
        "paste -d, <(tail -n 554 y.csv) <(tail -n 554 synthetic-venturi-2.csv) | "
        "LC_ALL=C awk -F, '{ s += ($1 - $5) ^ 2 } END { print s / NR }'");
    EXPECT_NEAR(std::stod(mse), model["test_mse"], 0.01);
}

TEST_F(Shell, AShapeOnTheCommandLineReplacesAStudys) {
    succeed("softsensor new a.ssproj --example synthetic-venturi-1");
    scratch.write("s.yaml",
                  "data: {example: synthetic-venturi-1}\ntrain: {shapes: [4x3, 5x4], bits: 8, folds: 1, epochs: 2, "
                  "history: none}");
    const auto shapeOf = [&](const std::string& options) {
        return json("softsensor train a.ssproj --study s.yaml " + options)["models"].back()["hidden"].dump();
    };
    EXPECT_EQ(shapeOf(""), "[4,4]");
    EXPECT_EQ(shapeOf("--layers 6 --neurons 2"), "[2,2,2]");
    EXPECT_EQ(shapeOf("--hidden 3,2"), "[3,2]");
    EXPECT_EQ(shapeOf("--shapes 4x5"), "[5]");
    expectFailure("softsensor run s.yaml --unit 1=m", 2, "go with --data");
    expectFailure("softsensor run s.yaml --split forward", 2, "go with --data");
    expectFailure("softsensor estimate a.ssproj --shapes 4x3 --layers 5", 2, "excludes");
    EXPECT_EQ(
        json("softsensor estimate a.ssproj --shapes 4x3 --shapes 5x2 --device xc7s15 --clock-mhz 1")["estimates"][1]
                                                                                                    ["clock_mhz"],
        1);
}

TEST_F(Shell, RemovesOnlyWhatIsNamedAndTrainedDataOnlyByForce) {
    succeed(
        "softsensor new a.ssproj --example synthetic-venturi-1 && softsensor train a.ssproj --folds 1 --epochs 2 "
        "--history none");
    expectFailure("softsensor remove a.ssproj", 2, "nothing was named");
    expectFailure("softsensor remove a.ssproj --model best", 2, "--model");
    expectFailure("softsensor remove a.ssproj --dataset synthetic-venturi-1", 1, "--force");
    succeed("softsensor remove a.ssproj --model 1 --dataset synthetic-venturi-1");
    const nlohmann::json left = json("softsensor list a.ssproj")["models"];
    ASSERT_EQ(left.size(), 1);
    EXPECT_EQ(left[0]["id"], 2);
    succeed("softsensor remove a.ssproj --dataset synthetic-venturi-1 --force");
    expectFailure("softsensor train a.ssproj", 1, "no data");
}

TEST_F(Commands, WrongUsageIsTwoAndFailureIsOne) {
    succeed("softsensor new p.ssproj --example synthetic-venturi-1");
    expectFailure("softsensor", 2, "Usage");
    expectFailure("softsensor frobnicate", 2, "frobnicate");
    expectFailure("softsensor train p.ssproj --bits 17", 2, "17");
    expectFailure("softsensor train p.ssproj --neurons ten", 2, "'ten' is not a whole number");
    expectFailure("softsensor train p.ssproj --folds 8", 2, "only 7 folds");
    expectFailure("softsensor train p.ssproj --shard 3/2", 2, "not a shard");
    expectFailure("softsensor verify p.ssproj --device xc9", 2, "xc9");
    expectFailure("softsensor report p.ssproj --out r.doc", 2, ".pdf or .csv");
    expectFailure("softsensor verify p.ssproj --device xc7s15", 1, "no quantised model");
    expectFailure("softsensor list absent.ssproj", 1, "absent.ssproj: there is no such project");
    expectFailure("softsensor new p.ssproj --example synthetic-venturi-1", 1, "exists already");
    EXPECT_EQ(json("softsensor list p.ssproj")["models"].size(), 0);
    EXPECT_FALSE(fs::exists(scratch / "absent.ssproj"));
}

TEST_F(Commands, AMissingToolIsNamedWithHowToGetItAndTheSettingsSupplyIt) {
    succeed(
        "softsensor new p.ssproj --example synthetic-venturi-1 && softsensor train p.ssproj --neurons 2 --folds 1 "
        "--epochs 3 --history none");
    const std::string bare = "PATH=/nowhere \"$0\" ";
    expectFailure(bare + "verify p.ssproj --device xc7s15", 1, "sudo apt install ghdl");
    expectFailure("softsensor generate p.ssproj --model 1 --device xc7s15 --out v", 1, "FP32");
    EXPECT_THAT(succeed(bare + "doctor"), HasSubstr("missing  yosys"));
    scratch.write("softsensor/settings.yaml", "tools:\n  yosys: " + must(Toolbox().find(Tool::Yosys)).string());
    EXPECT_THAT(succeed(bare + "doctor"), HasSubstr("found    yosys"));
}

TEST_F(Commands, RunLeavesAProjectVhdlABitstreamAndReports) {
    if (!Toolbox().find(Tool::Studio)) {
        GTEST_SKIP() << "The PDF needs the window's executable.";
    }
    const auto ds1 = sharedFile("datasets/DS1.csv");
    fs::copy(ds1.value_or(fs::path(SOURCE_FOLDER) / "datasets/synthetic-venturi-1.csv"), scratch / "data.csv");
    const auto result = json("softsensor run --data data.csv --out out");
    ASSERT_EQ(result.at("bitstreams").size(), 1);
    EXPECT_THAT(scratch.read(result["bitstreams"][0]),
                HasSubstr("\x7E\xAA\x99\x7E"));  // An iCE40 bitstream's preamble.
    EXPECT_THAT(succeed("pdftotext out/report.pdf -"), testing::AllOf(HasSubstr("iCE40UP5K"), HasSubstr("XC7S15")));
    EXPECT_THAT(scratch.read("out/report.csv"), testing::AllOf(HasSubstr("iCE40UP5K"), HasSubstr("XC7S15")));
    succeed("make -C out/model-2-ice40up5k-parallel check");

    const auto verified = json("softsensor verify out/project.ssproj --model best --device ice40up5k");
    const auto built = json("softsensor synth out/project.ssproj --model best --device ice40up5k");
    EXPECT_GE(verified.at("vectors"), 2800);
    EXPECT_EQ(verified.at("mismatches"), 0);
    EXPECT_EQ(built.at("fits"), true);
    EXPECT_EQ(built.at("cycles"), verified.at("cycles"));
    EXPECT_GE(built.at("fmax_mhz"), built.at("clock_mhz"));
    EXPECT_DOUBLE_EQ(built.at("energy_uj"),
                     built.at("power_mw").get<double>() * built.at("cycles").get<double>() / 16 / 1000);
    EXPECT_EQ(scratch.read(built.at("bitstream")), scratch.read(result["bitstreams"][0]));
    EXPECT_TRUE(json("softsensor synth out/project.ssproj --model best --device xc7s15").at("bitstream").is_null());
}

TEST_F(Shell, NoBitstreamIsVerifiedWhereTheOpenToolsMakeNone) {
    succeed(
        "softsensor new a.ssproj --example synthetic-venturi-1 && softsensor train a.ssproj --bits 8 --history none "
        "--folds 1 --epochs 2");
    expectFailure("softsensor verify a.ssproj --device xc7s15 --level bitstream", 2, "only for an iCE40");
}

}  // namespace
}  // namespace softsensor
