#pragma once

#include <stdexcept>

#include "base/error.h"

namespace softsensor {

/// The value of a result that the test needs. An error fails the test with its message.
template <typename T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(describe(result.error()));
    }
    return takeValue(std::move(result));
}

/// The message of a result's error, or "no error".
template <typename T>
std::string messageOf(const Result<T>& result) {
    return result ? "no error" : describe(result.error());
}

}  // namespace softsensor
