#include "firmware/board_log.h"

#include <gmock/gmock.h>

#include "data/table_reader.h"
#include "support/results.h"

namespace softsensor {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

Result<BoardLog> logOf(const std::string& text) {
    return readBoardLog(must(parseTable("log.csv", text)), /*outputs=*/2, /*vectors=*/10);
}

TEST(BoardLog, FindsItsColumnsAndThePowersUnit) {
    for (const char* const text : {"vector,output 0,output 1,power (mW)\n3,-5,7,1.5\n,,,2.5\n9,0,1,\n",
                                   "Power_W;Output_1;Output_0;Vector\r\n0,0015;7;-5;3\r\n0,0025;;;\r\n;1;0;9\r\n",
                                   "vector,output0,output1,power [µW]\n3,-5,7,1500\n,,,2500\n9,0,1,\n# done\n",
                                   "vector,output 0,output 1,power\n,,,uW\n3,-5,7,1500\n,,,2500\n9,0,1,\n"}) {
        SCOPED_TRACE(text);
        const BoardLog log = must(logOf(text));
        ASSERT_EQ(log.answers.size(), 2);
        EXPECT_EQ(log.answers[0].vector, 3);
        EXPECT_THAT(log.answers[0].codes, ElementsAre(-5, 7));
        EXPECT_EQ(log.answers[1].vector, 9);
        EXPECT_THAT(log.powerMw, ElementsAre(DoubleEq(1.5), DoubleEq(2.5)));
    }
}

TEST(BoardLog, NamesWhatIsWrong) {
    for (const auto& [text, message] :
         {std::pair("vector,output 0\n1,2\n", "the log has no column 'output 1'"),
          {"vector,restart,input 0,expected 0,expected 1\n0,1,1,2,3\n", "the log has no column 'output 0'"},
          {"vector,output 0,output 1\n1,2,3\n10,2,3\n", "log.csv:3: the model has no vector 10"},
          {"vector,output 0,output 1\n1,2.5,3\n", "log.csv:2: column 'output 0' holds no code"},
          {"vector,output 0,output 1\n1,2,3\n2,2,\n", "log.csv:3: column 'output 1' holds no code"},
          {"power\n1\n", "column 'power' does not say its unit"},
          {"power (mW),power (W)\n1,2\n", "could be the power"},
          {"power (mW)\n1\n-1\n", "log.csv:3: the power is negative"},
          {"a,b\n1,2\n", "neither outputs nor power"}}) {
        EXPECT_THAT(messageOf(logOf(text)), testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace softsensor
