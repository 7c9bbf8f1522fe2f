#include <numeric>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "workflow/small_project.h"

namespace softsensor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Study, ReadsEveryKeyAndWritesItBack) {
    const Scratch scratch;
    const Study study = must(readStudy(scratch.write("a.yaml", R"(
data:
  - plain.csv
  - {file: [a.csv, b.csv], name: "null", targets: [CO, 11], split: s.csv, decimal: comma, header: no, missing: -200}
  - example: synthetic-venturi-2
train: {preset: paper, bits: [8, 4], recipe: paper, folds: 2, seed: 7, input-bits: 10}
hardware: {build: all, devices: xc7s15, architectures: [sequential, parallel], lanes: 8}
)")));
    for (const Study& one : {study, must(readStudy(scratch.write("b.yaml", studyYaml(study))))}) {
        ASSERT_EQ(one.data.size(), 3);
        EXPECT_THAT(one.data[0].files, ElementsAre(scratch / "plain.csv"));
        EXPECT_EQ(one.data[1].name, "null");
        EXPECT_THAT(one.data[1].roles.targets, ElementsAre("CO", "11"));
        EXPECT_EQ(one.data[1].split, (SplitChoice{SplitKind::File, scratch / "s.csv"}));
        EXPECT_EQ(one.data[1].read,
                  (ReadOptions{.decimal = DecimalMark::Comma, .hasHeader = false, .missingValues = {"-200"}}));
        EXPECT_EQ(one.data[2].example, Example::Cycling);
        EXPECT_EQ(must(expandGrid(one.grid)).size(), 32);
        EXPECT_EQ(one.grid.training, (TrainingSettings{.recipe = Recipe::Paper, .seed = 7}));
        const std::vector<BuildRequest> requests = requestsFor({1}, one.hardware);
        ASSERT_EQ(requests.size(), 2);
        EXPECT_EQ(requests[0].options, CircuitOptions{.architecture = Architecture::Sequential});
        EXPECT_EQ(requests[1].options, CircuitOptions{.lanes = 8});
    }
}

TEST(Study, RefusesMistakesAndAbsurdSizes) {
    const Scratch scratch;
    const auto message = [&](const std::string& text) { return messageOf(readStudy(scratch.write("a.yaml", text))); };
    EXPECT_THAT(message("train:\n  recipe: best"),
                HasSubstr("a.yaml:2: 'best' is not a known choice. Use one of: tuned, paper."));
    EXPECT_THAT(message("data:\n  - name: x"), HasSubstr("a.yaml:2: a data set needs either"));
    EXPECT_THAT(message("train: {layers: 3}"), HasSubstr("a.yaml: 3 layers are out of range"));
    EXPECT_THAT(message("hardware: {devices: [xc9]}"), HasSubstr("xc9"));
    std::vector<int> many(1000);
    std::iota(many.begin(), many.end(), 1);
    EXPECT_THAT(
        message(fmt::format("train: {{layers: [4, 5, 6, 7], bits: [2, 3, 4], neurons: [{}]}}", fmt::join(many, ","))),
        HasSubstr("more than 10000 models"));
    const auto thousand = [](const char* item) {
        return fmt::format("{}", fmt::join(std::vector<std::string>(1000, item), ","));
    };
    EXPECT_THAT(message(fmt::format("data: [&a {{file: [{}]}}, {}]", thousand("x"), thousand("*a"))),
                HasSubstr("unfolds to more than"));
}

TEST(Grid, CountsLayersAsThePaperDoes) {
    const std::vector<ModelSpec> specs = must(expandGrid({.layers = {4, 6, 4}, .neurons = {30}, .bits = {8}}));
    ASSERT_EQ(specs.size(), 2);
    EXPECT_THAT(specs[0].hidden, ElementsAre(30));
    EXPECT_THAT(specs[1].hidden, ElementsAre(30, 30, 30));
    EXPECT_EQ(must(expandGrid(paperGrid())).size(), 64);
    EXPECT_THAT(must(parseIntegerList(" 10, 30 60")), ElementsAre(10, 30, 60));
    EXPECT_THAT(messageOf(parseIntegerList("4,5x")), HasSubstr("'5x' is not a whole number"));
}

TEST(Grid, TakesJustTheShapesThatAreNamed) {
    const std::vector<ModelSpec> specs = must(expandGrid({.bits = {8}, .shapes = {"4x10, 5X30", "4x10"}}));
    ASSERT_EQ(specs.size(), 2);
    EXPECT_THAT(specs[0].hidden, ElementsAre(10));
    EXPECT_THAT(specs[1].hidden, ElementsAre(30, 30));
    for (const char* wrong : {"4", "x", "4x", "410", "4x1x2"}) {
        EXPECT_THAT(messageOf(expandGrid({.shapes = {wrong}})), HasSubstr("is not a shape")) << wrong;
    }
    EXPECT_THAT(messageOf(expandGrid({.shapes = {"3x10"}})), HasSubstr("3 layers are out of range"));
}

}  // namespace
}  // namespace softsensor
