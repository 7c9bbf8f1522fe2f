#include <gmock/gmock.h>

#include "base/parallel.h"
#include "base/sha256.h"
#include "support/scratch.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

TEST(Files, AFailedReplacementLeavesTheOldFileAndNoDraft) {
    const Scratch scratch;
    const auto file = scratch.write("kept.txt", "old");
    const auto halfWrite = [](const std::filesystem::path& draft) -> Result<void> {
        must(writeFile(draft, "half"));
        return fail("the disk is full", "");
    };
    EXPECT_EQ(messageOf(replaceFile(file, halfWrite)), "the disk is full.");
    EXPECT_EQ(scratch.read("kept.txt"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const Scratch scratch;
    EXPECT_THAT(messageOf(readFile(scratch / "absent")), HasSubstr("absent: the file cannot be read (No such file"));
    EXPECT_THAT(messageOf(readFile(scratch.path())), HasSubstr("Is a directory"));
    EXPECT_THAT(messageOf(writeFile(scratch.write("plain", "") / "below", "")), HasSubstr("cannot be written"));
}

TEST(Sha256, MatchesTheStandardsExample) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Parallel, RunsEachTaskOnceAndReportsTheFirstError) {
    std::vector<int> calls(100);
    must(forEachInParallel(calls.size(), 4, [&](std::size_t index) -> Result<void> {
        ++calls[index];
        return {};
    }));
    EXPECT_THAT(calls, testing::Each(1));
    const auto failFromTen = [](std::size_t index) {
        return index < 10 ? Result<void>() : fail(std::to_string(index), "");
    };
    EXPECT_EQ(messageOf(forEachInParallel(100, 4, failFromTen)), "10.");
}

TEST(Parallel, PassesAnExceptionToTheCaller) {
    const auto exhaust = [](std::size_t) -> Result<void> { throw std::bad_alloc(); };
    EXPECT_THROW(static_cast<void>(forEachInParallel(8, 4, exhaust)), std::bad_alloc);
}

}  // namespace
}  // namespace softsensor
