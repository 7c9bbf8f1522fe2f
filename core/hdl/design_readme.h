#pragma once

#include "hdl/design.h"

namespace softsensor {

/// What an engineer needs to use the generated folder without this program.
std::string designReadme(const Design& design, const std::string& title);

}  // namespace softsensor
