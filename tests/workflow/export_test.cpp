#include <gmock/gmock.h>

#include "base/sha256.h"
#include "support/scratch.h"
#include "workflow/export_folder.h"
#include "workflow/small_project.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

TEST(ExportFolder, ReplacesItsOwnFilesButNotTheUsers) {
    const Scratch scratch;
    const auto write = [&](const FileSet& files) {
        return exportFolder(scratch.path(), files, Overwrite::OwnFilesOnly);
    };
    scratch.write("notes.txt", "mine");
    must(write({{"rtl/a.vhd", "1"}, {"old.bin", "stale"}}));
    must(write({{"rtl/a.vhd", "2"}}));
    EXPECT_EQ(scratch.read("rtl/a.vhd"), "2");
    EXPECT_FALSE(std::filesystem::exists(scratch / "old.bin"));

    scratch.write("rtl/a.vhd", "edited");
    EXPECT_THAT(messageOf(write({{"first", ""}, {"rtl/a.vhd", "3"}})),
                HasSubstr("a.vhd: this file was made or edited by someone else"));
    EXPECT_THAT(messageOf(write({{"notes.txt", "ours"}})), HasSubstr("notes.txt"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "first"));
    must(exportFolder(scratch.path(), {{"rtl/a.vhd", "3"}}, Overwrite::Anything));
    EXPECT_EQ(scratch.read("rtl/a.vhd"), "3");
    EXPECT_EQ(scratch.read("notes.txt"), "mine");
}

TEST(Export, NeverReplacesAProjectEvenIfForced) {
    const Scratch scratch;
    exampleProject(scratch / "renamed.csv");
    EXPECT_THAT(messageOf(guardFile(scratch / "renamed.csv", Overwrite::Anything, {})), HasSubstr("place of its own"));
    must(guardFile(scratch.write("other.csv", "a,b"), Overwrite::Anything, {}));
}

TEST(Export, KeepsAPrivateFilePrivate) {
    const Scratch scratch;
    const auto ownerOnly = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(scratch.write("a.csv", "1"), ownerOnly);
    EXPECT_EQ(std::filesystem::status(scratch.write("a.csv", "2")).permissions(), ownerOnly);
}

TEST(Export, GivesEachFoldAFolderOfItsOwn) {
    const Scratch scratch;
    const ProjectContents contents = must(trainedProject(scratch / "a.ssproj").contents());
    const auto nameFor = [&](std::optional<int> fold) { return folderNameOf(contents, {{2, fold}, "xc7s15"}); };
    const int best = must(chooseFold(contents, {2}));
    EXPECT_EQ(nameFor({}), "model-2-xc7s15-parallel");
    EXPECT_EQ(nameFor(best), nameFor({}));
    EXPECT_EQ(nameFor(1 - best), nameFor({}) + "-fold-" + std::to_string(1 - best));
}

TEST(ExportFolder, TouchesNothingOutsideTheFolder) {
    const Scratch scratch;
    scratch.write("beside", "kept");
    scratch.write("out/.softsensor-export", sha256("kept") + "  ../beside\n");
    must(exportFolder(scratch / "out", {{"a", ""}}, Overwrite::Anything));
    for (const std::string& name : {std::string("../beside"), (scratch / "beside").string()}) {
        EXPECT_THAT(messageOf(exportFolder(scratch / "out", {{name, "lost"}}, Overwrite::Anything)),
                    HasSubstr("outside the export"));
    }
    EXPECT_EQ(scratch.read("beside"), "kept");
}

}  // namespace
}  // namespace softsensor
