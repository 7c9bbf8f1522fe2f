#pragma once

#include <string>

namespace softsensor {

std::string programVersion();

}  // namespace softsensor
