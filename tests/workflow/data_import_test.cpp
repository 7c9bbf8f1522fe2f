#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/sha256.h"
#include "data/table_reader.h"
#include "support/shared_data.h"
#include "workflow/catalogue.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Examples, AreTheCommittedFilesWithThePapersSizesAndAreCalledSynthetic) {
    std::vector<std::size_t> sizes;
    for (const auto& [name, text] : exampleFiles()) {
        const fs::path committed = fs::path(SOURCE_FOLDER) / "datasets" / name;
        EXPECT_TRUE(must(readFile(committed)) == text) << "Run: softsensor examples --out datasets --force";
        const DatasetInfo info = must(prepareDataset({.files = {committed}, .name = "renamed"})).info;
        EXPECT_TRUE(info.synthetic);
        EXPECT_THAT(info.warnings, testing::IsEmpty());
        sizes.push_back(info.rowCount);
    }
    EXPECT_THAT(sizes, ElementsAre(1800, 4439, 4985));
}

TEST(Import, BadDataLeavesNoProjectAndRepeatsAreNotStoredTwice) {
    const Scratch scratch;
    const std::vector<DataSource> bad{{.example = Example::Rising}, {.files = {scratch.write("bad.csv", "a,b\n")}}};
    EXPECT_THAT(messageOf(createProject(scratch / "a.ssproj", bad)), HasSubstr("bad.csv"));
    EXPECT_FALSE(fs::exists(scratch / "a.ssproj"));

    Project project = exampleProject(scratch / "a.ssproj");
    EXPECT_EQ(must(importDataset(project, {.example = Example::Rising})), 1);
    EXPECT_EQ(must(importDataset(project, {.example = Example::Rising, .split = {SplitKind::Forward}})), 2);
    EXPECT_EQ(must(project.contents()).dataset(2)->info.name, "synthetic-venturi-1 (2)");
}

TEST(Catalogue, KeepsADownloadOnlyIfItsHashIsRight) {
    const Scratch scratch;
    const TemporaryFolder origin = must(TemporaryFolder::make());
    must(writeFile(origin.path() / "served", "a,b\n"));
    CatalogueEntry entry{
        .name = "local", .url = "file://" + (origin.path() / "served").string(), .sha256 = sha256("other")};
    EXPECT_THAT(messageOf(downloadDataset(entry, scratch.path(), {}, {})),
                HasSubstr("does not have the published SHA-256"));
    EXPECT_TRUE(fs::is_empty(scratch.path()));
    entry.sha256 = sha256("a,b\n");
    EXPECT_EQ(must(downloadDataset(entry, scratch.path(), {}, {})), scratch / "local.csv");
    EXPECT_EQ(scratch.read("local.csv"), "a,b\n");
    scratch.write("local.csv", "the user's own");
    EXPECT_THAT(messageOf(downloadDataset(entry, scratch.path(), {}, {})), HasSubstr("is not the published one"));
}

TEST(Catalogue, RecognisesTheRealDs1AndCreditsIt) {
    SKIP_WITHOUT_SHARED_DATA();
    const DatasetInfo info = must(prepareDataset({.files = {*sharedFile("datasets/DS1.csv")}})).info;
    EXPECT_THAT(info.credit, HasSubstr("Noori"));
    EXPECT_FALSE(info.synthetic);
}

TEST(Prediction, MatchesColumnsByNameAndKeepsEveryRow) {
    const Scratch scratch;
    const Project project = trainedProject(scratch / "a.ssproj");
    const auto predictText = [&](const char* text) {
        return predictFile(project, {2}, scratch.write("in.csv", text), {}, scratch / "out.csv",
                           Overwrite::OwnFilesOnly);
    };
    const auto notes =
        must(predictText("Upstream level,Inlet level,Throat level\n91,90,60\n91,,60\n900,90,60\n")).notes;
    const std::string clean = scratch.read("out.csv");
    EXPECT_THAT(notes, ElementsAre(HasSubstr("'Inlet level' has no value: line 3"),
                                   HasSubstr("'Upstream level' leaves the range of training")));
    const Table table = must(parseTable("out.csv", clean));
    EXPECT_EQ(table.columns.at(0).name, "Synthetic flow");
    EXPECT_THAT(table.columns[0].values, ElementsAre(testing::DoubleNear(400, 25), testing::IsNan(), testing::_));

    must(predictText("THROAT LEVEL;x;upstream level; Inlet level\n60;a;91;90\n60;b;91;\n60;c;900;90\n"));
    EXPECT_EQ(scratch.read("out.csv"), clean);
    EXPECT_THAT(messageOf(predictText("a,b,c\n1,2,3\n")), HasSubstr("no column 'Upstream level'"));
    EXPECT_THAT(messageOf(predictFile(project, {2}, scratch / "in.csv", {}, project.path(), Overwrite::Anything)),
                HasSubstr("would replace"));
    EXPECT_THAT(messageOf(predictText("Upstream level,Inlet level,Throat level\nm,mm,mm\n1,2,3\n")),
                HasSubstr("is in 'm' here, but was in 'mm'"));
    scratch.write("out.csv", "my,readings\n1,2\n");
    EXPECT_THAT(messageOf(predictText("Upstream level,Inlet level,Throat level\n1,2,3\n")), HasSubstr("someone else"));
}

TEST(Prediction, RemembersMissingValueCodesAndKeepsTheOrderOfAReversedFile) {
    const Scratch scratch;
    const auto data = scratch.write("data.csv", syntheticVenturiCsv(Example::Rising));
    Project project = must(createProject(
        scratch / "a.ssproj", std::vector<DataSource>{{.files = {data}, .read = {.missingValues = {"-200"}}}}));
    must(trainModels(project, {.grid = quickGrid()}, {}, {}, {}));
    scratch.write("in.csv",
                  "when,Upstream level,Inlet level,Throat level\n10:02,104,104,73\n10:01,-200,90,60\n10:00,68,67,39\n");
    must(predictFile(project, {2}, scratch / "in.csv", {}, scratch / "out.csv", Overwrite::OwnFilesOnly));
    EXPECT_THAT(must(readTable(scratch / "out.csv")).columns[0].values,
                ElementsAre(testing::Gt(450), testing::IsNan(), testing::Lt(300)));
}

TEST(Labels, NameColumnsWhileFilesToPredictMayHaveEitherName) {
    const Scratch scratch;
    const auto data = scratch.write("data.csv", syntheticVenturiCsv(Example::Rising));
    const SignalLabels labels{.names = {"1=h=1", "synthetic flow= Q "}, .units = {"1=millimetres", "Synthetic flow="}};
    Project project =
        must(createProject(scratch / "a.ssproj", std::vector<DataSource>{{.files = {data}, .labels = labels}}));
    const DatasetInfo info = must(project.contents()).datasets.at(0).info;
    EXPECT_THAT(signalNames(info.inputs), ElementsAre("h=1", "Inlet level", "Throat level"));
    EXPECT_EQ(info.inputs[0].unit, "millimetres");
    EXPECT_EQ(info.targets.at(0).unit, "");
    must(trainModels(project, {.grid = quickGrid()}, {}, {}, {}));
    const auto predictText = [&](const std::string& top) {
        const auto in = scratch.write("in.csv", top + "90,60,91\n");
        return predictFile(project, {2}, in, {}, scratch / "out.csv", Overwrite::Anything).map([&](const auto&) {
            return scratch.read("out.csv");
        });
    };
    const std::string asImported = must(predictText("Inlet level,Throat level,Upstream level\nmm,mm,mm\n"));
    EXPECT_THAT(asImported, testing::StartsWith("Q\n"));
    EXPECT_EQ(must(predictText("Inlet level,Throat level,h=1\nmm,mm,millimetres\n")), asImported);
    EXPECT_THAT(messageOf(predictText("Inlet level,Throat level,h=1\nmm,mm,m\n")), HasSubstr("is in 'm' here"));
    EXPECT_THAT(messageOf(predictText("h=1,Inlet level,Throat level,Upstream level\n5,")),
                HasSubstr("this file has both"));
}

TEST(Labels, GoToTheLongestNameThatFits) {
    DatasetInfo info{.inputs = {{"a"}, {"1=open"}}};
    must(applyLabels({.names = {"1=open=Valve"}}, must(parseTable("a.csv", "a,1=open\n1,2\n")), info));
    EXPECT_THAT(signalNames(info.inputs), ElementsAre("a", "Valve"));
}

TEST(Labels, ThatCouldBeMisreadAreRefused) {
    const auto message = [](const std::vector<std::string>& names) {
        return messageOf(prepareDataset({.example = Example::Rising, .labels = {names}}));
    };
    EXPECT_THAT(message({"Flow"}), HasSubstr("'Flow' names no column"));
    EXPECT_THAT(message({"9=Flow"}), HasSubstr("no column '9'"));
    EXPECT_THAT(message({"1= "}), HasSubstr("is empty"));
    EXPECT_THAT(message({"1=a", "2=a"}), HasSubstr("two columns are called 'a'"));
    EXPECT_THAT(message({"1=inlet level", "2=Upstream level"}), HasSubstr("another column called 'inlet level'"));
}

TEST(Prediction, GivesTheErrorWhereTheFileHasTheTarget) {
    const Scratch scratch;
    const Project project = trainedProject(scratch / "a.ssproj");
    const auto errorsOf = [&](const std::string& text) {
        return must(predictFile(project, {2}, scratch.write("in.csv", text), {}, scratch / "out.csv",
                                Overwrite::Anything))
            .errors;
    };
    const std::string header = "Upstream level,Inlet level,Throat level";
    EXPECT_THAT(errorsOf(header + "\n91,90,60\n"), testing::IsEmpty());
    const double flow = must(readTable(scratch / "out.csv")).columns[0].values[0];
    const std::string rows = fmt::format("91,90,60,{}\n91,,60,0\n91,90,60,\n91,90,60,{}\n", flow + 1, flow + 7);
    const FileError error = errorsOf(header + ",synthetic flow\n" + rows).at(0);
    EXPECT_EQ(error.rows, 2);
    EXPECT_NEAR(error.rmse, 5, 1e-9);
    EXPECT_THAT(describeFileError(error), HasSubstr("4.00 kg/min too low"));
    EXPECT_THAT(errorsOf(header + ",Synthetic flow\nmm,mm,mm,t/h\n" + rows), testing::IsEmpty());
    EXPECT_THAT(must(predictFile(project, {2}, scratch / "in.csv", {}, scratch / "out.csv", Overwrite::Anything)).notes,
                testing::Contains(HasSubstr("is not given, as column 'Synthetic flow' is in 't/h'")));
}

}  // namespace
}  // namespace softsensor
