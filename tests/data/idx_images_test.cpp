#include "data/idx_images.h"

#include <gmock/gmock.h>

#include "data/metrics.h"
#include "support/idx_files.h"
#include "support/scratch.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

Result<ImageFolder> readWith(const FileSet& changes) {
    const Scratch scratch;
    must(writeFiles(scratch.path(), stripeImages(24, 6)));
    must(writeFiles(scratch.path(), changes));
    return readImageFolder(scratch.path());
}

TEST(IdxImages, GivePixelsOver255AndTheT10kFilesAsTheTest) {
    const Dataset images =
        must(readWith({{"t10k-images-idx3-ubyte", idxFile({1, 8, 8}, std::string(63, '\xFF') + '\x33')},
                       {"t10k-labels-idx1-ubyte", idxFile({1}, "\x02")}}))
            .dataset;
    EXPECT_EQ(images.image, (ImageShape{1, 8, 8}));
    EXPECT_EQ(images.split.testRows(), RowList{24});
    EXPECT_EQ(images.split.validationRows(0), (RowList{0, 11, 22}));
    EXPECT_EQ(images.inputs.readings(24, 0), 1);
    EXPECT_EQ(images.inputs.readings(24, 63), 0.2);
    EXPECT_EQ(classOf(images.targets.row(24)), 2);
    EXPECT_EQ(unpackPixels(packPixels(images.inputs.readings), 64), images.inputs.readings);
}

TEST(IdxImages, NameWhatIsWrong) {
    const char* const labels = "t10k-labels-idx1-ubyte";
    EXPECT_THAT(messageOf(readWith({{labels, idxFile({5}, "01234")}})), HasSubstr("5 labels for 6 images"));
    EXPECT_THAT(messageOf(readWith({{labels, idxFile({6}, "012")}})), HasSubstr("does not hold the 6 values"));
    EXPECT_THAT(messageOf(readWith({{"zalando-t10k-labels-idx1-ubyte.gz", ""}})), HasSubstr("several files"));
    EXPECT_THAT(messageOf(readWith({{labels, "<html>"}})), HasSubstr("not an IDX file"));
    EXPECT_THAT(messageOf(readWith({{labels, idxFile({60000, 60000, 9}, "")}})), HasSubstr("too large"));
    EXPECT_THAT(messageOf(readWith({{"other-t10k-labels-idx1-ubyte", ""}})), HasSubstr("several files"));
    EXPECT_THAT(messageOf(readImageFolder(Scratch().path())), HasSubstr("no IDX file named train-images"));
}

TEST(Accuracy, CountsTheTrueClassAmongTheHighestScores) {
    Matrix<double> scores(0, 3);
    Matrix<double> truth(0, 3);
    for (const auto& row : {std::array{0.5, 0.3, 0.2}, {0.1, 0.8, 0.1}, {0.4, 0.4, 0.2}, {0.6, 0.1, 0.3}}) {
        scores.appendRow(row);
        truth.appendRow(std::array{0.0, 1.0, 0.0});
    }
    const RowList rows{0, 1, 2, 3};
    EXPECT_EQ(accuracyOf(scores, truth, rows), 25);
    EXPECT_EQ(accuracyOf(scores, truth, rows, 2), 75);
    EXPECT_THAT(confusionOf(scores, truth, rows).row(1), testing::ElementsAre(3, 1, 0));
}

}  // namespace
}  // namespace softsensor
