#pragma once

#include <string>

#include "base/error.h"

namespace softsensor {

inline Failure invalidNetwork(const std::string& part) {
    return fail("the network has invalid " + part, "Train the model again.");
}

}  // namespace softsensor
