#pragma once

#include "cli/arguments.h"

namespace softsensor::cli {

Result<void> exploreCommand(const Arguments& arguments, Console& console);
Result<void> compareCommand(const Arguments& arguments, Console& console);
Result<void> estimateCommand(const Arguments& arguments, Console& console);

}  // namespace softsensor::cli
