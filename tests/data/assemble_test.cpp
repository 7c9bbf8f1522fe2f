#include "data/assemble.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "data/table_reader.h"
#include "data/warnings.h"
#include "support/scratch.h"

namespace softsensor {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Table tableOf(const std::string& header, int rows, const std::function<std::string(int)>& row) {
    std::string text = header + "\n";
    for (int index = 0; index < rows; ++index) {
        text += row(index) + "\n";
    }
    return must(parseTable("a.csv", text));
}

Table plainTable(int rows = 40) {
    return tableOf("a,Bé,c", rows, [](int row) { return fmt::format("{},{},{}", row, 100 + row % 7, row * row); });
}

Result<AssembledDataset> assemble(const Table& table, const ColumnRoles& roles = {}, const SplitChoice& split = {}) {
    return assembleDataset({&table, 1}, roles, split);
}

TEST(Assemble, FindsTheOneBreakInAwkwardTimes) {
    const auto clock = [](int minute) { return fmt::format("{:02}:{:02}:00", minute / 60 % 24, minute % 60); };
    // The record has 60 rows, and breaks before the 40th in time.
    const auto minuteOf = [](int row) { return 23 * 60 + 40 + row + (row >= 40 ? 200 : 0); };
    const auto dated = [&](int row) {
        return fmt::format("2024-05-0{} {}", 1 + minuteOf(row) / 1440, clock(minuteOf(row)));
    };
    const std::vector<std::tuple<std::string, bool, std::function<std::string(int)>>> forms{
        {"Time (s)", false, [](int row) { return std::to_string(row % 40); }},
        {"time", true, [&](int row) { return std::to_string(minuteOf(row)); }},
        {"time", false, [&](int row) { return row == 0 ? "" : std::to_string(minuteOf(row)); }},
        {"day,when", false, [&](int row) { return dated(row).substr(0, 10) + "," + dated(row); }},
        {"when", false, [&](int row) { return row == 39 ? "" : dated(row); }},
        {"when", true, [&](int row) { return row == 0 ? "" : dated(row); }},
        {"when", true, [&](int row) { return clock(minuteOf(row)); }}};
    for (const auto& form : forms) {
        const Table table = tableOf(std::get<0>(form) + ",a,b", 60, [&](int line) {
            const int row = std::get<1>(form) ? 59 - line : line;
            return fmt::format("{},{},{}", std::get<2>(form)(row), row, row % 7);
        });
        const Dataset dataset = must(assemble(table)).dataset;
        SCOPED_TRACE(&form - forms.data());
        EXPECT_THAT(dataset.inputNames, ElementsAre("a"));
        EXPECT_EQ(dataset.inputs.readings(0, 0), 0);
        EXPECT_THAT(dataset.inputs.restarts, ElementsAre(40));
    }
    const Table fouling =
        tableOf("Time since cleaning,b", 60, [](int row) { return fmt::format("{},{}", row % 40, row % 7); });
    EXPECT_THAT(must(assemble(fouling)).dataset.inputNames, ElementsAre("Time since cleaning"));
}

TEST(Assemble, ChoosesColumnsByDefaultNameOrNumber) {
    const Dataset usual = must(assemble(plainTable())).dataset;
    EXPECT_THAT(usual.inputNames, ElementsAre("a", "Bé"));
    EXPECT_THAT(usual.targetNames, ElementsAre("c"));
    const Dataset chosen = must(assemble(plainTable(), {.targets = {" bE\u0301", "1"}})).dataset;
    EXPECT_THAT(chosen.targetNames, ElementsAre("Bé", "a"));
    EXPECT_THAT(chosen.targets.row(8), ElementsAre(101, 8));
    EXPECT_THAT(messageOf(assemble(plainTable(), {.targets = {"4"}})),
                HasSubstr("no column '4'. Its columns are 'a', 'Bé', 'c'"));
    EXPECT_THAT(messageOf(assemble(plainTable(), {.inputs = {"c"}, .targets = {"3"}})),
                HasSubstr("'c' is chosen twice"));
    EXPECT_THAT(messageOf(assemble(plainTable(5))), HasSubstr("a.csv: only 5 rows are complete"));
}

TEST(Assemble, JoinsFilesByColumnNameAndRestartsHistoryBetweenThem) {
    const std::vector tables{plainTable(), tableOf("C, bé ,A", 10, [](int) { return "3,2,1"; })};
    const Dataset joined = must(assembleDataset(tables, {}, {})).dataset;
    EXPECT_THAT(joined.inputs.readings.row(45), ElementsAre(1, 2));
    EXPECT_EQ(joined.targets(45, 0), 3);
    EXPECT_THAT(joined.inputs.restarts, ElementsAre(40));
}

TEST(Assemble, ReportsMissingValuesByLine) {
    const AssembledDataset result =
        must(assemble(tableOf("a,b", 40, [](int row) { return row == 3   ? ",1"
                                                              : row == 9 ? "5,"
                                                                         : "1,2"; })));
    EXPECT_EQ(result.dataset.rowCount(), 39);
    EXPECT_EQ(result.dataset.split.roles[8], kUnusedRow);
    EXPECT_THAT(result.notes, ElementsAre("1 row is left out, as column 'a' has no value: line 5.",
                                          "1 row is used only for history, as column 'b' has no value: line 11."));
}

TEST(Assemble, RestartsHistoryAtGapsButNotAtJitter) {
    const AssembledDataset result = must(assemble(tableOf("when,a,b", 40, [](int row) {
        // Steps of 2 s, but of 10 s into row 10, 11 s into row 20, and backwards into row 30. Midnight passes too.
        const int second = (86390 + 2 * row + (row >= 10 ? 8 : 0) + (row >= 20 ? 9 : 0) - (row >= 30 ? 5 : 0)) % 86400;
        return fmt::format("{:02}:{:02}:{:02},1,2", second / 3600, second / 60 % 60, second % 60);
    })));
    EXPECT_EQ(result.samplePeriod, 2);
    EXPECT_THAT(result.dataset.inputNames, ElementsAre("a"));
    EXPECT_THAT(result.dataset.inputs.restarts, ElementsAre(20, 30));
    EXPECT_THAT(result.notes,
                ElementsAre(HasSubstr("sample periods: line 22"), HasSubstr("out of time order: line 32")));
}

TEST(Assemble, TurnsRoundAFileWithItsNewestRowFirst) {
    const Dataset dataset =
        must(assemble(tableOf("when,a,b", 40, [](int row) { return fmt::format("10:{0},{0},1", 59 - row); }))).dataset;
    EXPECT_EQ(dataset.inputs.readings(0, 0), 20);
    EXPECT_THAT(dataset.inputs.restarts, testing::IsEmpty());
}

TEST(Assemble, RefusesToGuessPastASpoiltTargetOrToJoinOtherUnits) {
    EXPECT_THAT(messageOf(assemble(tableOf("a,b,y", 40, [](int) { return "1,2,5.9%"; }))),
                HasSubstr("'y', would be the target"));
    const auto inUnit = [](const std::string& unit) {
        return tableOf("p,y\n" + unit + ",kg", 20, [](int) { return "1,2"; });
    };
    EXPECT_THAT(messageOf(assembleDataset(std::vector{inUnit("bar"), inUnit("kPa")}, {}, {})),
                HasSubstr("'p' is in 'kPa' here, but was in 'bar'"));
}

TEST(Assemble, SeesNoGapInDatesOfEitherOrder) {
    for (const char* const pattern : {"{0}/{1}/2024 {2}:00,1,2", "{1}/{0}/2024 {2}:00,1,2"}) {
        const auto row = [&](int hour) { return fmt::format(fmt::runtime(pattern), 1 + hour / 24, 3, hour % 24); };
        EXPECT_THAT(must(assemble(tableOf("when,a,b", 72, row))).dataset.inputs.restarts, testing::IsEmpty());
    }
}

TEST(Split, BlocksSpreadEveryRoleAndKeepRolesApart) {
    const Split split = must(makeSplit(SplitKind::Blocks, 4800));
    EXPECT_EQ(split.foldCount(), 7);
    const RowList test = split.testRows();
    ASSERT_EQ(test.size(), 600);
    EXPECT_EQ(test.front(), 3 * 120);
    EXPECT_EQ(test.back(), 36 * 120 - 1);
    for (std::size_t row = 0; row + 10 < split.roles.size(); ++row) {
        const RowRole here = split.roles[row];
        const RowRole later = split.roles[row + 10];
        ASSERT_TRUE(here == later || here == kUnusedRow || later == kUnusedRow) << row;
    }
}

TEST(Split, EveryKindIsValidAtEverySmallSize) {
    for (const SplitKind kind : {SplitKind::Blocks, SplitKind::Forward, SplitKind::Shuffled}) {
        for (std::size_t rows = 16; rows < 1100; rows += rows < 100 ? 1 : 37) {
            ASSERT_EQ(messageOf(validate(must(makeSplit(kind, rows)))), "no error") << rows;
        }
    }
    const Split forward = must(makeSplit(SplitKind::Forward, 1000));
    EXPECT_LT(forward.trainingRows(0).back(), forward.validationRows(0).front());
    EXPECT_LT(forward.validationRows(0).back(), forward.testRows().front());
}

TEST(Split, AFileIsUsedAsItIsAndCountsTheRowsThatAreLeftOut) {
    const Scratch scratch;
    const Table table = must(parseTable("a.csv", "a,b\n1,1\n,2\n3,3\n4,4\n5,5\n"));
    const auto split = [&](const char* text) {
        return assemble(table, {}, {SplitKind::File, scratch.write("s.csv", text)});
    };
    EXPECT_THAT(must(split("Role;Row\r\n0;0\r\n0;1\r\nTest;2\r\n1;4\r\n")).dataset.split.roles,
                ElementsAre(0, kTestRow, kUnusedRow, 1));
    EXPECT_THAT(messageOf(split("row,role\n0,0\n5,1\n")),
                HasSubstr("s.csv:3: '5' is not one of the data's rows, 0 to 4"));
    EXPECT_THAT(messageOf(split("row,role\n0,0\n0,1\n")), HasSubstr("s.csv:3: row 0 is listed twice"));
    EXPECT_THAT(messageOf(split("row,role\n0,tset\n")), HasSubstr("'tset' is not a role"));
    EXPECT_THAT(messageOf(split("row,role\n0,0\n2,1\n")), HasSubstr("s.csv: the split has no test rows"));
}

TEST(Warnings, NameWhatWillSpoilAModel) {
    const Table spoilt = tableOf("still,copy,coded,ramp,y", 100, [](int row) {
        return fmt::format("5,{},{},{},{}", 1.8 * (row % 9) + 32, row == 4 ? -200 : row % 5, row * row, row % 9);
    });
    const auto warnings = findWarnings(must(assemble(spoilt, {}, {SplitKind::Forward})).dataset);
    for (const char* const expected : {"Only 75 rows", "'still' is constant", "'copy' is a copy of target 'y'",
                                       "(--missing=-200)", "'ramp' is well outside", "'ramp' rises in every row"}) {
        EXPECT_THAT(warnings, Contains(HasSubstr(expected)));
    }
    const Table sound = tableOf("a,y", 400, [](int row) { return fmt::format("{},{}", row % 11, row % 13); });
    EXPECT_THAT(findWarnings(must(assemble(sound)).dataset), testing::IsEmpty());
}

TEST(Split, IsShuffledAlikeByEveryCompiler) {
    // Fisher and Yates on SplitMix64 from 1, worked out apart from this program.
    EXPECT_THAT(must(makeSplit(SplitKind::Shuffled, 16)).roles,
                ElementsAre(kTestRow, 0, 6, 0, 1, kTestRow, 6, 1, 2, 4, 3, 5, 2, 5, 4, 3));
}

TEST(Assemble, ReadsASpreadsheetsSerialDatesAsDays) {
    const auto hourly = [](int hour) { return fmt::format("{:.9f},1,2", 45000 + hour / 24.0); };
    EXPECT_EQ(must(assemble(tableOf("Date,a,b", 72, hourly))).samplePeriod, 3600);
    const auto withClock = [](int hour) { return fmt::format("{},{}:00,1,2", 45000 + hour / 24, hour % 24); };
    EXPECT_THAT(must(assemble(tableOf("Date,Time,a,b", 72, withClock))).dataset.inputs.restarts, testing::IsEmpty());
    const auto withShare = [](int hour) { return fmt::format("{},{:.9f},1,2", 45000 + hour / 24, hour % 24 / 24.0); };
    const AssembledDataset dated = must(assemble(tableOf("Date,Time,a,b", 72, withShare), {.inputs = {"Date"}}));
    EXPECT_THAT(dated.dataset.inputs.restarts, testing::IsEmpty());
    EXPECT_EQ(dated.samplePeriod, 3600);
    EXPECT_EQ(dated.dataset.inputs.readings(0, 0), 45000);
    for (const int perDay : {4, 1440}) {
        const auto row = [=](int index) {
            return fmt::format("{},{:.9f},1,2", 45000 + index / perDay, double(index % perDay) / perDay);
        };
        const AssembledDataset result = must(assemble(tableOf("Date,Time,a,b", 72, row)));
        EXPECT_THAT(result.dataset.inputNames, ElementsAre("a"));
        EXPECT_EQ(result.samplePeriod, 86400 / perDay);
        EXPECT_THAT(result.notes, ElementsAre(HasSubstr("a spreadsheet's dates")));
    }
}

}  // namespace
}  // namespace softsensor
