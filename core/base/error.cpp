#include "base/error.h"

#include <fmt/core.h>

namespace softsensor {

Failure fail(std::string cause, std::string remedy) {
    return Failure(Error{.cause = std::move(cause), .remedy = std::move(remedy)});
}

Failure failAt(FileLine where, std::string cause, std::string remedy) {
    return Failure(Error{.where = std::move(where), .cause = std::move(cause), .remedy = std::move(remedy)});
}

Failure failUsage(std::string cause, std::string remedy) {
    return Failure(Error{.cause = std::move(cause), .remedy = std::move(remedy), .kind = ErrorKind::Usage});
}

Failure cancelled() {
    return Failure(Error{.cause = "cancelled", .remedy = "Finished work is kept.", .kind = ErrorKind::Cancelled});
}

std::string describe(const Error& error) {
    std::string place;
    if (error.where) {
        place = error.where->line ? fmt::format("{}:{}: ", error.where->file, *error.where->line)
                                  : error.where->file + ": ";
    }
    return fmt::format("{}{}.{}{}", place, error.cause, error.remedy.empty() ? "" : " ", error.remedy);
}

}  // namespace softsensor
