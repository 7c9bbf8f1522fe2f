#include <gmock/gmock.h>
#include <sqlite3.h>

#include "workflow/conversion.h"
#include "workflow/merging.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Merged merge(Project& project, const std::vector<fs::path>& shards) {
    return must(mergeShards(project, shards, {}));
}

TEST(Merge, ShardsGiveTheModelsAndIdsOfALocalSweep) {
    const Scratch scratch;
    const Project local = trainedProject(scratch / "local");
    std::vector<fs::path> shards;
    for (int index = 1; index <= 3; ++index) {
        Project shard = exampleProject(shards.emplace_back(scratch / std::to_string(index)));
        must(trainModels(shard, {.grid = quickGrid(), .shard = {index, 3}}, {}, {}, {}));
    }
    Project project = exampleProject(scratch / "merged");
    const Merged merged = merge(project, shards);
    EXPECT_EQ(merged.outcome.addedRuns, 8);
    EXPECT_THAT(merged.outcome.models, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(merged.notes, ElementsAre());
    const ProjectContents contents = must(project.contents());
    for (const ModelRecord& model : must(local.contents()).models) {
        EXPECT_EQ(contents.model(model.id)->spec, model.spec);
        EXPECT_EQ(contents.model(model.id)->scores(), model.scores());
        EXPECT_EQ(must(project.loadNetwork(model.id, 1)), must(local.loadNetwork(model.id, 1)));
    }
    shards.push_back(project.path());
    EXPECT_EQ(merge(project, shards).outcome.addedRuns, 0);
    EXPECT_EQ(must(trainModels(project, {.grid = quickGrid()}, {}, {}, {})).runs, 0);
}

TEST(Merge, AConversionKeepsItsSourceUnderAnotherId) {
    const Scratch scratch;
    Project project = trainedProject(scratch / "ours");
    Project shard = exampleProject(scratch / "theirs");
    Grid grid = quickGrid();
    grid.neurons = {5};
    grid.bits = {32};
    must(trainModels(shard, {.grid = grid}, {}, {}, {}));
    must(convertModel(shard, {.source = 1, .bits = {6}}, {}, {}, {}));

    EXPECT_THAT(merge(project, {shard.path()}).outcome.models, ElementsAre(5, 6));
    EXPECT_EQ(must(project.contents()).model(6)->spec.conversion->source, 5);
    EXPECT_THAT(must(convertModel(project, {.source = 5, .bits = {6}}, {}, {}, {})).models, ElementsAre(6));
    EXPECT_THAT(must(convertModel(project, {.source = 1, .bits = {6}}, {}, {}, {})).models, ElementsAre(7));
}

TEST(Merge, AnotherSplitStaysApartAndADamagedShardChangesNothing) {
    const Scratch scratch;
    Project project = exampleProject(scratch / "ours");
    Project other = must(createProject(
        scratch / "other", std::vector<DataSource>{{.example = Example::Rising, .split = {SplitKind::Shuffled}}}));
    must(trainModels(other, {.grid = quickGrid()}, {}, {}, {}));
    must(other.saveCopy(scratch / "damaged"));
    sqlite3* connection = nullptr;
    sqlite3_open((scratch / "damaged").c_str(), &connection);
    sqlite3_exec(connection, "UPDATE runs SET network = x'00' WHERE rowid = 8", nullptr, nullptr, nullptr);
    sqlite3_close(connection);

    const std::string before = scratch.read("ours");
    EXPECT_THAT(messageOf(mergeShards(project, std::vector{other.path(), scratch / "damaged"}, {})),
                HasSubstr("damaged: the record of a network is damaged"));
    EXPECT_TRUE(scratch.read("ours") == before);

    EXPECT_THAT(merge(project, {other.path()}).notes, ElementsAre(HasSubstr("another split")));
    EXPECT_EQ(must(project.contents()).model(1)->dataset, 2);
}

}  // namespace
}  // namespace softsensor
