#include <QMessageBox>

#include "window_fixture.h"
#include "workflow/user_settings.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST_F(WindowTest, ExportsFirmwareAndProgramsABoardOnlyAfterAYes) {
    const fs::path standIn = written("iceprog", "#!/bin/sh\necho \"$@\" >> \"$0.calls\"\n");
    fs::permissions(standIn, fs::perms::owner_exec, fs::perm_options::add);
    must(storeToolPaths({{Tool::Iceprog, standIn}}));
    openExample();
    trainQuickly("3");
    click("goToDeploy");
    EXPECT_FALSE(find<QPushButton>("programBoard").isEnabled());
    click("export-c");
    pick(folder_.path());
    finishJobs();
    EXPECT_TRUE(fs::exists(scratch("model-2-c/soft_sensor.c"))) << notice();
    EXPECT_THAT(find<QPushButton>("export-onnx").toolTip().toStdString(), HasSubstr("QONNX"));

    session_->editHardware({.devices = {"ice40up5k"}, .lanes = 1});
    actions::synthesise(*session_);
    finishJobs();
    for (const QMessageBox::ButtonRole answer : {QMessageBox::RejectRole, QMessageBox::AcceptRole}) {
        EXPECT_FALSE(fs::exists(scratch("iceprog.calls")));
        click("programBoard");
        auto& question = find<QMessageBox>();
        EXPECT_THAT(question.text().toStdString(), HasSubstr("What it holds now is lost"));
        for (QAbstractButton* each : question.buttons()) {
            if ((question.buttonRole(each) == QMessageBox::RejectRole) == (answer == QMessageBox::RejectRole)) {
                each->click();
                break;
            }
        }
        QCoreApplication::processEvents();
        finishJobs();
    }
    EXPECT_EQ(must(readFile(scratch("iceprog.calls"))), "soft_sensor.bin\n");

    click("importBoardLog");
    pick(written("power.csv", "power (mW)\n1.5\n2.5\n"));
    finishJobs();
    const QAbstractItemModel& table = *find<QAbstractItemView>("boardTable").model();
    waitUntil("the mean power", [&] {
        return !table.match(table.index(0, table.columnCount() - 1), Qt::DisplayRole, "2.00 mW", 1, Qt::MatchStartsWith)
                    .empty();
    });
    must(storeToolPaths({}));
}

TEST_F(WindowTest, TrainsOnAStandInForSlurm) {
    const fs::path sbatch = written("sbatch", R"(#!/bin/bash
        printf '%s\n' "$@" > "$0.arguments"
        for task in 1 2; do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 sh "${@: -2}"; done)");
    for (const fs::path& standIn : {sbatch, written("squeue", "#!/bin/sh\n")}) {
        fs::permissions(standIn, fs::perms::owner_exec, fs::perm_options::add);
    }
    must(storeToolPaths({{Tool::Sbatch, sbatch}}));
    openExample();
    click("goToTrain");
    type("shapes", "4x3, 5x2");
    type("bits", "8");
    choose("history", "none");
    click("trainOnCluster");
    type("clusterTasks", "2");
    type("sbatchOptions", "--time=5 \"--comment=a b\"");
    click("submitToCluster");
    finishJobs();
    must(storeToolPaths({}));
    EXPECT_THAT(must(readFile(scratch("sbatch.arguments"))), HasSubstr("--time=5\n--comment=a b\n"));
    ASSERT_EQ(contents().models.size(), 2) << notice();
    EXPECT_TRUE(contents().models[1].isFinished());
    EXPECT_THAT(contents().models[1].spec.hidden, testing::ElementsAre(2, 2));
}

}  // namespace
}  // namespace softsensor
