#include <csignal>
#include <random>

#include <fmt/core.h>

#include "cli/shell.h"

namespace softsensor {
namespace {

class Resilience : public Shell {
protected:
    void SetUp() override {
        succeed("softsensor new a.ssproj --example synthetic-venturi-1 && cp a.ssproj calm.ssproj");
    }

    static std::string sweep(const char* project, const char* grid = "--neurons 4,8,12 --epochs 20") {
        return fmt::format("softsensor train {} --bits 8,4 --restarts 1 --history none {}", project, grid);
    }

    nlohmann::json modelsIn(const std::string& project) const {
        return json("softsensor list " + project).at("models");
    }
};

TEST_F(Resilience, ThirtyKillsLoseNoFinishedRun) {
    const char* const grid = "--layers 4,5 --neurons 8,12,16,20,24,28,32,36 --epochs 40";
    std::mt19937 random(5);
    std::size_t kept = 0;
    for (int kill = 0; kill < 30; ++kill) {
        // Shortly after a run has finished, which is when it is being written.
        const std::string killer = fmt::format(
            "{} -v 2>log & until grep -q MSE log || ! kill -0 $!; do sleep 0.002; done; "
            "sleep 0.0{:02}; kill -KILL $!; wait $!",
            sweep("a.ssproj", grid), random() % 20);
        scratch.write("log", "");
        ASSERT_EQ(run(killer).status, 128 + SIGKILL) << "The sweep ended before kill " << kill;
        std::size_t folds = 0;
        for (const auto& model : modelsIn("a.ssproj")) {
            folds += model.at("folds").size();
        }
        ASSERT_GE(folds, kept);
        kept = folds;
    }
    EXPECT_GT(kept, 0);
    EXPECT_EQ(json(sweep("a.ssproj", grid))["models"], json(sweep("calm.ssproj", grid))["models"]);
}

TEST_F(Resilience, AFileThatCannotGrowKeepsWhatItHad) {
    expectFailure("ulimit -f $(( $(stat -c %s a.ssproj) / 1024 + 24 )); " + sweep("a.ssproj"), 1, "cannot be written");
    EXPECT_THAT(json(sweep("a.ssproj"))["runs"].get<int>(), testing::AllOf(testing::Gt(0), testing::Lt(42)));
    EXPECT_EQ(modelsIn("a.ssproj"), json(sweep("calm.ssproj"))["models"]);
}

TEST_F(Resilience, TwoProgramsCanShareAProject) {
    succeed(fmt::format("{0} & {0} && wait $!", sweep("a.ssproj")));
    EXPECT_EQ(modelsIn("a.ssproj"), json(sweep("calm.ssproj"))["models"]);
}

TEST_F(Resilience, TheLocaleChangesNothing) {
    succeed("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
    const auto flow = [this](const char* locale, const char* project) {
        return succeed(fmt::format(
            "export LOCPATH=\"$PWD\" LC_ALL={0}; {1} && softsensor generate {2} --device xc7s15 --out v --force && "
            "softsensor report {2} --out r.csv && cat r.csv v/.softsensor-export",
            locale, sweep(project), project));
    };
    ASSERT_EQ(succeed("LOCPATH=\"$PWD\" LC_ALL=de_DE.UTF-8 locale decimal_point"), ",\n");
    EXPECT_EQ(flow("de_DE.UTF-8", "a.ssproj"), flow("C", "calm.ssproj"));
}

}  // namespace
}  // namespace softsensor
