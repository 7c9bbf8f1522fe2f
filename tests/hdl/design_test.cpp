#include <gmock/gmock.h>

#include "hdl/circuits.h"
#include "hdl/templates.h"
#include "hdl/vectors.h"
#include "support/results.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

TEST(Design, TheSameArgumentsGiveTheSameFiles) {
    EXPECT_EQ(designOf(awkwardNetwork(3), kIce40).files, designOf(awkwardNetwork(3), kIce40).files);
}

TEST(Design, VectorsAreTheDataThenRandomInputsThenExtremes) {
    const QuantizedNetwork network = randomNetwork({.widths = {2, 3, 1}, .history = {{0, TapKind::Delay, 2}}}, 1);
    Recording recording = randomRecording(network, 50, 1);
    recording.restarts = {20};
    const TestVectors vectors = must(readVectorFiles(vectorFiles(must(makeVectors(network, recording))), 3));

    const Codes inputs = quantiseInputs(network, recording.readings);
    const Codes outputs = inferCodes(network, inputs, recording.restarts);
    for (std::size_t row = 0; row < 50; ++row) {
        EXPECT_THAT(vectors.rows.row(row), testing::ElementsAre(inputs(row, 0), inputs(row, 1), outputs(row, 0)));
    }
    EXPECT_THAT(vectors.restarts, testing::IsSupersetOf({20, 50, 1050}));
    EXPECT_EQ(vectors.rows(1050, 0), 127);
    EXPECT_EQ(vectors.rows(1052, 1), -128);
}

TEST(Design, AVeryLongRecordingIsCut) {
    const QuantizedNetwork network = randomNetwork({.widths = {1, 1}}, 1);
    const TestVectors vectors = must(makeVectors(network, randomRecording(network, 2 * kMaxRecordedVectors, 1)));
    EXPECT_EQ(vectors.restarts.back(), kMaxRecordedVectors + kRandomVectors);
}

TEST(Design, TheReadmeGivesTheScalingInEngineeringUnits) {
    QuantizedNetwork network = randomNetwork({.widths = {1, 1}}, 1);
    network.inputStage = {.columns = {{"level|<b>", 0, 1}}, .channels = {{.terms = {{0, 3}}, .offset = -1}}};
    network.inputFormat.scale = 0.5;
    std::get<DenseLayer>(network.layers[0]).output.scale = 0.25;
    network.outputs = {{"flow", 2, 10}};
    const std::string readme = designOf(network, kIce40).files.at("README.md");
    EXPECT_THAT(readme, HasSubstr("| 0 | -2 + 6 × level\\|\\<b\\> |\n"));
    EXPECT_THAT(readme, HasSubstr("| 0 | flow | 10 + 0.5 × code |\n"));
}

TEST(Templates, AMissingKeyIsNeverEmptyText) {
    EXPECT_THROW(renderTemplate("Makefile"), std::logic_error);
}

TEST(Templates, AValueIsNotReadAsATemplate) {
    EXPECT_THAT(renderTemplate("Makefile", {{"loadsWeights", false}, {"sources", "{{other}}"}}),
                HasSubstr("{{other}}"));
}

}  // namespace
}  // namespace softsensor
