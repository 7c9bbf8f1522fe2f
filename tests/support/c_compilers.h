#pragma once
// The starts of shell commands that compile exported C.

#include <string>

namespace softsensor {

inline const std::string kStrictC =
    " -std=c99 -pedantic-errors -Wall -Wextra -Wshadow -Wconversion -Wcast-qual -Wstrict-prototypes -Werror ";
inline const std::string kCheckedCc =
    "cc" + kStrictC + "-fsanitize=undefined,float-cast-overflow,bounds-strict -fno-sanitize-recover=all ";
inline const std::string kCortexM0Cc = "arm-none-eabi-gcc" + kStrictC + "-mcpu=cortex-m0plus -mthumb -Os ";

}  // namespace softsensor
