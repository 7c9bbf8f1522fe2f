#include "base/yaml_reader.h"

#include <gmock/gmock.h>

#include "support/results.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

Result<std::vector<int>> readSizes(const std::string& text) {
    const YamlValue root = TRY(YamlValue::parse("a.yaml", text));
    std::vector<int> sizes{1};
    root["shape"]["sizes"].read(sizes);
    TRY(root.finish());
    return sizes;
}

TEST(YamlReader, ReadsListsSingleValuesAndDefaults) {
    EXPECT_EQ(must(readSizes("shape:\n  sizes: [4, 010]")), (std::vector{4, 10}));
    EXPECT_EQ(must(readSizes("shape: {sizes: 7}")), std::vector{7});
    EXPECT_EQ(must(readSizes("")), std::vector{1});
}

TEST(YamlReader, NamesTheLineOfEachMistake) {
    EXPECT_EQ(messageOf(readSizes("shape:\n  size: 4")),
              "a.yaml:2: the key 'size' is not known. The keys here are: sizes.");
    EXPECT_THAT(messageOf(readSizes("shape:\n  sizes: 4\n  sizes: 5")),
                HasSubstr("a.yaml:3: the key 'sizes' is repeated"));
    EXPECT_THAT(messageOf(readSizes("shape:\n\n  sizes: [4, 5.5]")), HasSubstr("a.yaml:3: 'sizes' holds '5.5'"));
    EXPECT_THAT(messageOf(readSizes("shape: [4]")), HasSubstr("a.yaml:1: 'shape' is not a set of keys"));
    EXPECT_THAT(messageOf(readSizes("shape: {sizes: [4")), HasSubstr("not valid YAML"));
    EXPECT_THAT(messageOf(readSizes(std::string(50'000, '['))), HasSubstr("not valid YAML"));
}

}  // namespace
}  // namespace softsensor
