#include "cli/shell.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

constexpr const char* kSmallSpace = " --device ice40up5k --neurons 2,4 --bits 4,6 --history none";

TEST_F(Shell, ExploreRecommendsADesignThatItHasReallyBuilt) {
    succeed("softsensor new \"it's.ssproj\" --example synthetic-venturi-1");
    const std::string explore =
        std::string("softsensor explore \"it's.ssproj\" --minimize area --max-latency-us 4") + kSmallSpace;
    const nlohmann::json found = json(explore);
    const nlohmann::json& choice = found["choice"];
    EXPECT_EQ(choice["verified"], true);
    EXPECT_LE(choice["latency_us"], 4);
    EXPECT_THAT(found["front"], testing::Contains(choice));
    for (const char* key : {"id", "device", "architecture", "val_mse", "test_mse", "latency_us", "energy_uj", "luts"}) {
        EXPECT_FALSE(found["front"][0].at(key).is_null()) << key;
    }

    const std::string text = succeed(explore);
    const nlohmann::json built =
        json(text.substr(text.find("softsensor synth"), text.size() - text.find("softsensor synth") - 1));
    EXPECT_THAT(text, HasSubstr(": " + built["luts"].dump() + " LUTs"));
    EXPECT_TRUE(std::filesystem::exists(scratch / built["bitstream"].get<std::string>()));
}

TEST_F(Shell, ExploreSaysWhatToRelaxWhereNothingMeetsTheLimits) {
    succeed("softsensor new p.ssproj --example synthetic-venturi-1");
    const Reply reply = run(std::string("softsensor explore p.ssproj --json --max-mse 0.001") + kSmallSpace);
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.err, HasSubstr("if you allowed a validation MSE of"));
    const nlohmann::json found = nlohmann::json::parse(reply.out);
    EXPECT_TRUE(found["choice"].is_null());
    EXPECT_EQ(found["relax"][0]["error"], found["front"].back()["val_mse"]);
    expectFailure("softsensor explore p.ssproj --minutes 0", 2, "0 minutes");
    expectFailure("softsensor explore p.ssproj --preset fastest --minimize area", 2, "excludes");
}

TEST_F(Shell, EstimateNeedsNoTraining) {
    succeed("softsensor new p.ssproj --example synthetic-venturi-1");
    const nlohmann::json estimates =
        json("softsensor estimate p.ssproj --layers 19 --neurons 4,1024 --device xc7s15")["estimates"];
    EXPECT_EQ(estimates[0]["fits"], true);
    EXPECT_GT(estimates[0]["cycles"], 17);
    EXPECT_EQ(estimates[1]["fits"], false);
    EXPECT_FALSE(estimates[1].contains("luts"));
}

TEST_F(Shell, CompareShowsTheSelectionOnly) {
    succeed(
        "softsensor new p.ssproj --example synthetic-venturi-1 && softsensor train p.ssproj --neurons 2,3 --history "
        "none --epochs 5 "
        "--folds 2");
    const nlohmann::json rows = json("softsensor compare p.ssproj --model 1,4 --out t.csv")["tables"][0];
    EXPECT_EQ(rows.size(), 2);
    EXPECT_TRUE(rows[0].contains("Test MSE"));
    EXPECT_THAT(scratch.read("t.csv"), testing::AllOf(HasSubstr("#4 4x3"), testing::Not(HasSubstr("#2 "))));
    EXPECT_THAT(succeed("softsensor compare p.ssproj --topic quantisation"), HasSubstr("Error by bit width"));
    expectFailure("softsensor compare p.ssproj --topic resources", 1, "Build a circuit");
    expectFailure("softsensor compare p.ssproj --model 9", 1, "9");
}

}  // namespace
}  // namespace softsensor
