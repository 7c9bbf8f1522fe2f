#pragma once
// What a user logged on a board.

#include "data/table.h"

namespace softsensor {

struct LoggedAnswer {
    std::size_t vector = 0;
    std::size_t line = 0;
    std::vector<std::int32_t> codes;
};

/// One of the two may be empty.
struct BoardLog {
    std::vector<LoggedAnswer> answers;
    std::vector<double> powerMw;
};

/// Takes the columns `vector` and `output 0` onwards, or a column `power` with its unit, or both.
Result<BoardLog> readBoardLog(const Table& table, std::size_t outputs, std::size_t vectors);

}  // namespace softsensor
