#pragma once
// Values as C source.

#include <span>
#include <string>
#include <vector>

#include "base/file_set.h"
#include "hdl/templates.h"

namespace softsensor {

/// A user's text as a string literal of printable ASCII. That is also safe in a `//` comment.
std::string cString(std::string_view text);

/// Always a double, and exactly this one.
std::string cDouble(double value);

/// The lines of an initialiser, each with as many items as fit.
std::string cItems(std::span<const std::string> items);

/// Fills files of hdl_templates/firmware/.
FileSet renderFirmware(std::initializer_list<const char*> names, const TemplateValues& values);

}  // namespace softsensor
