#include "data/table_reader.h"

#include <cmath>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "data/csv_writer.h"
#include "data/timestamp.h"
#include "support/scratch.h"
#include "support/shared_data.h"

namespace softsensor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// "name[unit]=1.5,2" for numbers, and the kind for other columns.
std::string summarise(const Result<Table>& table) {
    if (!table) {
        return describe(table.error());
    }
    std::vector<std::string> columns;
    for (const Column& column : table->columns) {
        columns.push_back(fmt::format("{}{}={}", column.name, column.unit.empty() ? "" : "[" + column.unit + "]",
                                      column.kind == ColumnKind::Number
                                          ? fmt::format("{}", fmt::join(column.values, ","))
                                          : nameOf(column.kind)));
    }
    return fmt::format("{}", fmt::join(columns, " "));
}

std::string readSummary(std::string_view bytes, const ReadOptions& options = {}) {
    return summarise(readTable(Scratch().write("a.csv", bytes), options));
}

TEST(TableReader, TakesACommaAndASpaceForTheDelimiterBesideText) {
    EXPECT_EQ(readSummary("a, b, mode\n1, 2, on\n3, 4, off\n5, 6, on\n"), "a=1,3,5 b=2,4,6 mode=text");
}

TEST(TableReader, ReadsEachFormOfAFileAsTheCleanOne) {
    for (const char* const form : {
             "a,b\n1.5,20\n-3,4000.25\n",
             "a,b\r\n1.5,20\r\n-3,4000.25",
             "a,b\r1.5,20\r-3,4000.25\r",
             "\uFEFFa,b\n1.5,20\n-3,4000.25\n",
             "a;b\n1.5;20\n-3;4000.25\n",
             "a;b\n1,5;20\n-3;4000,25\n",
             "a;b\n1,5;20\n-3;4.000,25\n",
             "a;b\n1,5;20\n\u22123;4\u00A0000,25\n",
             "a\tb\n1,5\t20\n-3\t4000,25\n",
             "a|b\n1.5|20\n-3|4'000.25\n",
             "  a    b\n  1.5e0  +2.0e+001\n -3 \t 4000.25  \n",
             "a b\n1,5 20\n-3 4000,25\n",
             "\"a\",\"b\"\n\"1.5\",\"20\"\n\"-3\",\"4,000.25\"\n",
             "a,b\n\"1,5\",20\n-3,\"4000,25\"\n",
             " a , b \n 1.5 , 20\n-3,\t4000.25\n",
             "\n \na,b\n\n1.5,20\n,\n-3,4000.25\n\n,,\n",
             "a,b,,\n1.5,20,,\n-3,4000.25,,\n,,,\n",
             "Flume 2, run of 3 May\n\na,b\n1.5,20\n-3,4000.25\n",
             "sep=;\nLogger;X200\nRate;10\na;b\n1.5;20\n-3;4000.25\n1.5;20\n-3;4000.25\n",
             "# a,b\n1.5,20\n# pump off\n-3,4000.25\nEnd of data\n",
             "a,b\n1.5,20\na,b\n-3,4000.25\n",
         }) {
        EXPECT_THAT(readSummary(form),
                    testing::AnyOf("a=1.5,-3 b=20,4000.25", "a=1.5,-3,1.5,-3 b=20,4000.25,20,4000.25"))
            << form;
    }
}

TEST(TableReader, ReadsNamesUnitsAndOtherKindsOfColumn) {
    const std::vector<std::pair<const char*, const char*>> forms{
        {"1,2\n3,4\n", "Column 1=1,3 Column 2=2,4"},
        {"Title\n1,2\n3,4\n", "Column 1=1,3 Column 2=2,4"},
        {"0,1,2\n.5,.5,.5\n", "0=0.5 1=0.5 2=0.5"},
        {",0,1\n0,.5,.5\n", "Column 1=0 0=0.5 1=0.5"},
        {"# a b\n1 2\n3 4\n", "a=1,3 b=2,4"},
        {"p,q,r\nmmH2O,NTU,odd\n1,2,3\n", "p[mmH2O]=1 q[NTU]=2 r[odd]=3"},
        {"p,q\nodd,odd\n1,2\n", "p[odd]=1 q[odd]=2"},
        {"who,a\nx,1\ny,2\nTotal,3\n", "who=text a=1,2"},
        {"grade,a\nGood,1\nAverage,2\nPoor,3\nAverage,4\nTotal,10\n", "grade=text a=1,2,3,4"},
        {"b,a\n1,1\nTotal,1\n2,2\nTotal,2\n", "b=1,2 a=1,2"},
        {"when,a\n2024-03-05 10:00:00 CET,2.5\n", "when=text a=2.5"},
        {"a;b\n1.234;987\n2.345;876\n", "a=1.234,2.345 b=987,876"},
        {"a;lab\n1,5;7,5\n2,5;\n3,5;\n4,5;\n", "a=1.5,2.5,3.5,4.5 lab=7.5,nan,nan,nan"},
        {"Mass flow\n1\n2\n", "Mass flow=1,2"},
        {"a,b\n-,-\n1,2\n", "a=1 b=2"},
        {"x\n1\n2\n", "x=1,2"},
        {"T,flow\n°C,[l/s]\n1,2\n3,4\n", "T[°C]=1,3 flow[l/s]=2,4"},
        {"n,flow\n-,kg/min\n1,2\n3,4\n", "n=1,3 flow[kg/min]=2,4"},
        {"流量,Ток\n1,2\n", "流量=1 Ток=2"},
        {"\"a,\"\"x\"\"\",\"two\nlines\"\n1,2\n", "a,\"x\"=1 two lines=2"},
        {"a,a\n1,2\n", "a=1 a (2)=2"},
        {"a,b,c\n1,,NaN\n#N/A,2,3\n4,5\n", "a=1,nan,4 b=nan,2,5 c=nan,3,nan"},
        {"when,note,a\n2024-02-29 10:00:00,pump on,1\n2024-02-29T10:00:01.5Z,,2\n", "when=time note=text a=1,2"},
        {"Date;Time;a\n01.02.2024;23:59;1,5\n02.02.2024;00:00;2\n", "Date=time Time=time a=1.5,2"},
        {"Time (s),a\n0,7\n0.5,8\n", "Time (s)=time a=7,8"},
        {"Residence time,a\n1,7\n2,8\n", "Residence time=1,2 a=7,8"},
    };
    for (const auto& [form, expected] : forms) {
        EXPECT_EQ(readSummary(form), expected) << form;
    }
}

TEST(TableReader, NamesTheLineAndTheRemedyOfBadInput) {
    const std::vector<std::pair<std::string, const char*>> forms{
        {"", "a.csv: the file is empty"},
        {"a,b\n", "no rows of numbers"},
        {"a;b\n1,234;5\n2,345;6\n",
         "a.csv:2: the comma in '1,234' may be a decimal mark or a thousands separator. Set the decimal mark"},
        {"a,b\n1,2\n3,ERR\n5,6\n", "a.csv:3: column 'b' holds 'ERR', which is not a usable number. Correct the cell"},
        {"a,b\n1,ERR\n3,4\n5,6\n7,8\n", "a.csv:2: column 'b' holds 'ERR'"},
        {"a,b,c\nERR,ERR,1\n3,4,5\n5,6,7\n", "a.csv:2: column 'a' holds 'ERR'"},
        {"1,2,flow\n3,4,5\n5,6,7\n", "say so (--header yes)"},
        {"a;b\n987;1\n1.491;2\n", "a.csv:3: the point in '1.491' may be a decimal mark or"},
        {"p,q,r\nx,y,z\n1,2,3\n", "a.csv:1: this line and line 2 could both name the columns"},
        {"a,b\n1,2\n3,inf\n5,6\n", "a.csv:3: column 'b' holds 'inf'"},
        {"a,b\n1,2\n3,1e200\n5,6\n", "a.csv:3: column 'b' holds '1e200'"},
        {"a,b\n1,2\n3,4,5\n6,7\n8,9\n1,2\n", "a.csv:3: this row has 3 cells, but the table has 2 columns"},
        {"a b\n1 2\n3\n4 5\n6 7\n", "a.csv:3: this row has 1 cells"},
        {"a,b\n1,2,3\n4,5,6\n", "a.csv:1: this line has 2 names, but the rows have 3 cells"},
        {"a,b\n1,2\n3,4\n5,6\n\"7,8\n9,1\n", "a.csv:5: a quote opens here"},
        {"a,b\n1,2\n\xB0,3\n", "a.csv:3: this is not utf-8 text"},
        {std::string("PK\3\4\0\0", 6), "this is not utf-8 text"},
        {fmt::format("{}\n", fmt::join(std::vector<int>(kMaxColumns + 5, 1), ",")), "more than 4096 columns"},
    };
    for (const auto& [form, expected] : forms) {
        EXPECT_THAT(readSummary(form), HasSubstr(expected)) << form.substr(0, 80);
    }
}

TEST(TableReader, LetsEveryGuessBeChanged) {
    EXPECT_EQ(readSummary("a;b\n1,234;5\n", {.decimal = DecimalMark::Comma}), "a=1.234 b=5");
    EXPECT_EQ(readSummary("a;b\n1,234;5\n", {.decimal = DecimalMark::Point}), "a=1234 b=5");
    EXPECT_EQ(readSummary("1,5\n2,5\n", {.delimiter = Delimiter::Semicolon}), "Column 1=1.5,2.5");
    EXPECT_EQ(readSummary("900,950\n1,2\n", {.hasHeader = true}), "900=1 950=2");
    EXPECT_EQ(readSummary("7,8\na,b\n1,2\n", {.skipLines = 1}), "a=1 b=2");
    EXPECT_EQ(readSummary("a,b\n-200.0,1\n2,ERR\n3,4\n", {.missingValues = {"-200", "ERR"}}), "a=nan,2,3 b=1,nan,4");
    EXPECT_EQ(readSummary("\xB0"
                          "C,b\n1,2\n",
                          {.encoding = "windows-1252"}),
              "°C=1 b=2");
    EXPECT_EQ(readSummary(std::string("\xFF\xFE"
                                      "a\0\n\0"
                                      "1\0",
                                      8),
                          {.encoding = "utf-16"}),
              "a=1");
}

TEST(TableReader, SaysWhatItSkipped) {
    const Table table = must(parseTable("a.csv", "Title\na,b,note\nmm,mm,\n1,2,x\n# pause\n3,4,y\n"));
    EXPECT_THAT(table.lines, ElementsAre(4, 6));
    EXPECT_THAT(table.notes, ElementsAre(HasSubstr("Line 3 is read as the columns' units"),
                                         HasSubstr("remarks: lines 1, 5"), HasSubstr("'note' holds text")));
}

TEST(TableReader, ReadsBackTablesWrittenInRandomDialects) {
    std::mt19937_64 random(7);
    const auto pick = [&](std::initializer_list<const char*> choices) {
        return std::string(std::data(choices)[random() % choices.size()]);
    };
    for (int trial = 0; trial < 400; ++trial) {
        const std::string delimiter = pick({",", ";", "\t", "   ", ", "});
        const std::string end = pick({"", "", delimiter.c_str()}) + pick({"\n", "\r\n", "\r"});
        const std::string quote = pick({"", "\""});
        const bool decimalComma = random() % 2 == 0 && (delimiter.front() != ',' || !quote.empty());
        std::vector<std::vector<double>> columns(2 + random() % 6);
        std::vector<std::string> cells;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            cells.push_back(fmt::format("{0}Füllstand_{1}{0}", quote, column));
        }
        std::string text = pick({"", "Export\n", "\n\n"}) + fmt::format("{}{}", fmt::join(cells, delimiter), end);
        for (std::size_t rows = 3 + random() % 400; rows > 0; --rows) {
            for (std::size_t column = 0; column < columns.size(); ++column) {
                columns[column].push_back(std::uniform_real_distribution(-1.0, 1.0)(random) *
                                          std::pow(10, random() % 12) / 1e6);
                cells[column] = fmt::format("{0}{1}{0}", quote, columns[column].back());
                std::ranges::replace(cells[column], '.', decimalComma ? ',' : '.');
            }
            text += fmt::format("{}{}{}", fmt::join(cells, delimiter), end, random() % 50 == 0 ? end : "");
        }
        const Table table = must(parseTable("a.csv", text));
        ASSERT_EQ(table.columns.size(), columns.size()) << text;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            ASSERT_EQ(table.columns[column].name, fmt::format("Füllstand_{}", column));
            ASSERT_EQ(table.columns[column].values, columns[column]) << text;
        }
    }
}

TEST(TableReader, ReadsOtherPeoplesFilesWithNoOption) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::vector<std::tuple<const char*, std::size_t, std::size_t>> files{{"DS1.csv", 1807, 4},
                                                                               {"DS1.split.csv", 1807, 2},
                                                                               {"debutanizer_data.txt", 2394, 8},
                                                                               {"gt_2011.csv", 7411, 11},
                                                                               {"gt_2015.csv", 7384, 11},
                                                                               {"Folds5x2_pp.csv", 9568, 5},
                                                                               {"skab_anomaly-free.csv", 9405, 9},
                                                                               {"skab_valve1_0.csv", 1147, 11}};
    for (const auto& [name, rows, columns] : files) {
        const Table table = must(readTable(*sharedFile("datasets") / name));
        EXPECT_EQ(table.rowCount(), rows) << name;
        EXPECT_EQ(table.columns.size(), columns) << name;
    }
}

TEST(Timestamp, CountsSecondsAsTheDateCommandDoes) {
    const auto seconds = [](const char* text) { return parseTimestamp(text).value().dayFirst; };
    EXPECT_EQ(seconds("2020-02-08 13:30:47"), 1581168647);
    EXPECT_EQ(seconds("2020-02-08T15:00:47.25+01:30"), 1581168647.25);
    EXPECT_EQ(seconds("08.02.20 1:30:47 PM"), 1581168647);
    EXPECT_EQ(parseTimestamp("2/8/2020 13:30:47").value().monthFirst, 1581168647);
    EXPECT_EQ(seconds("08-FEB-20 13:30:47"), 1581168647);
    EXPECT_EQ(seconds("February 8, 2020 13:30:47"), 1581168647);
    EXPECT_EQ(seconds("02:20.5"), 140.5);
    EXPECT_EQ(seconds("12:01 am"), 60);
    for (const char* const text : {"2023-02-29", "1.5", "12", "10:30 pump", ""}) {
        EXPECT_FALSE(parseTimestamp(text)) << text;
    }
}

TEST(CsvWriter, KeepsTextAsText) {
    EXPECT_EQ(csvText("flow"), "flow");
    EXPECT_EQ(csvText("=1+1"), "'=1+1");
    EXPECT_EQ(csvText("a\"; --"), "\"a\"\"; --\"");
}

TEST(LongTable, KeepsEveryRowInOrderAndNamesTheLineOfALateFault) {
    std::string text = "a,b,c\n";
    for (int row = 0; row < 70'000; ++row) {
        text += std::to_string(row) + (row % 7 == 0 ? ",1\n" : ",1,2\n");
    }
    const Table table = must(parseTable("long.csv", text));
    for (int row = 0; row < 70'000; ++row) {
        ASSERT_EQ(table.columns[0].values.at(row), row);
    }
    EXPECT_EQ(table.columns[2].missing, 10'000);
    EXPECT_THAT(messageOf(parseTable("long.csv", text + "1,x,2\n")), testing::HasSubstr("long.csv:70002"));
}

}  // namespace
}  // namespace softsensor
