// With stand-ins for Slurm's commands. tests/cluster/slurm_test.sh uses the real ones.
#include "cli/shell.h"

namespace softsensor {
namespace {

class Cluster : public Shell {
protected:
    /// sbatch runs each task at once, unless `fails` holds for that task and submission.
    void addSlurm(const std::string& fails) const {
        scratch.write("slurm/squeue", "#!/bin/sh\necho 'squeue: a warning with 2 numbers, 3'\n");
        scratch.write("slurm/sbatch", R"(#!/bin/bash
            for argument; do [[ $argument == --array=* ]] && tasks=${argument#*=}; done
            echo "$tasks" >> "${0%/*}/calls"
            submission=$(wc -l < "${0%/*}/calls")
            for task in ${tasks//,/ }; do
                (( )" + fails + R"( )) || SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 sh "${@: -2}"
            done)");
        succeed("chmod +x slurm/*");
    }

    void SetUp() override {
        succeed("softsensor new local.ssproj --example synthetic-venturi-1 && cp local.ssproj 'a $b.ssproj'");
    }

    const std::string grid = " --neurons 3,4 --folds 2 --restarts 1 --epochs 5 --history none --seed 9";
    const std::string onSlurm = R"(PATH="$PWD/slurm:$PATH" softsensor train 'a $b.ssproj' --slurm 5)" + grid;
};

TEST_F(Cluster, AFailedTaskIsSubmittedAgainAndTheResultIsThatOfALocalSweep) {
    addSlurm("task == 2 && submission == 1");
    EXPECT_EQ(json(onSlurm), json("softsensor train local.ssproj" + grid));
    EXPECT_EQ(scratch.read("slurm/calls"), "1,2,3,4\n2\n");  // The fifth shard has no model.
    EXPECT_EQ(succeed("ls -d a*"), "a $b.ssproj\n");
}

TEST_F(Cluster, ATaskThatKeepsFailingEndsTheSweepWhichLaterCarriesOn) {
    addSlurm("task == 3 && submission <= 3");
    expectFailure(onSlurm, 1, "shard-3.log: Slurm task 3 failed 3 times");
    const nlohmann::json models = json("softsensor list 'a $b.ssproj'")["models"];
    EXPECT_TRUE(models[0]["finished"] && models[1]["finished"] && !models[2]["finished"] && models[3]["finished"]);
    EXPECT_EQ(json(onSlurm)["models"], json("softsensor train local.ssproj" + grid)["models"]);
    EXPECT_EQ(scratch.read("slurm/calls"), "1,2,3,4\n3\n3\n3\n");
}

TEST_F(Cluster, WithoutSlurmNothingIsAdded) {
    expectFailure("program=$(command -v softsensor); PATH= \"$program\" train local.ssproj --slurm 2", 1,
                  "sbatch, which");
    expectFailure("softsensor train local.ssproj --slurm 0", 2, "1 to 500");
    expectFailure("softsensor train local.ssproj --slurm 2 --shard 1/2", 2, "excludes");
    EXPECT_TRUE(json("softsensor list local.ssproj")["models"].empty());
}

TEST_F(Cluster, ShardsAreTrainedAndMergedByHand) {
    succeed("for i in 1 2; do cp local.ssproj $i.ssproj && softsensor train $i.ssproj --shard $i/2" + grid + "; done");
    expectFailure("softsensor merge 'a $b.ssproj' 1.ssproj 3.ssproj", 1, "3.ssproj: there is no such project");
    const nlohmann::json merged = json("softsensor merge 'a $b.ssproj' 1.ssproj 2.ssproj");
    EXPECT_EQ(merged["added_folds"], 8);
    EXPECT_EQ(merged["models"], json("softsensor train local.ssproj" + grid)["models"]);
}

}  // namespace
}  // namespace softsensor
