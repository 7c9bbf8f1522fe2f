#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <tl/expected.hpp>

namespace softsensor {

struct FileLine {
    std::string file;
    std::optional<std::size_t> line;  // From 1.
};

/// Why a call gave no result.
enum class ErrorKind {
    Failed,
    Usage,      // The request itself is wrong, whatever the data.
    Cancelled,  // The user's own wish, so front ends do not show it as a fault.
};

/// A message for a user. `cause` starts in lower case and has no full stop. `remedy` is a sentence.
struct Error {
    std::optional<FileLine> where;
    std::string cause;
    std::string remedy;
    ErrorKind kind = ErrorKind::Failed;
};

template <typename T>
using Result = tl::expected<T, Error>;
using Failure = tl::unexpected<Error>;

Failure fail(std::string cause, std::string remedy);
Failure failAt(FileLine where, std::string cause, std::string remedy);
Failure failUsage(std::string cause, std::string remedy);
Failure cancelled();

/// `file:line: cause. remedy`
std::string describe(const Error& error);

template <typename T>
T takeValue([[maybe_unused]] Result<T>&& result) {
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

}  // namespace softsensor

/// The value of a Result. On an error, the enclosing function returns that error. Do not nest it.
#define TRY(...)                                               \
    __extension__({                                            \
        auto triedResult = (__VA_ARGS__);                      \
        if (!triedResult) {                                    \
            return ::softsensor::Failure(triedResult.error()); \
        }                                                      \
        ::softsensor::takeValue(std::move(triedResult));       \
    })
