#pragma once

#include <CLI/CLI.hpp>

namespace softsensor::cli {

/// softsensor(1), in roff.
std::string manualPage(const CLI::App& app);

}  // namespace softsensor::cli
