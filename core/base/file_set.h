#pragma once

#include <map>
#include <string>

namespace softsensor {

/// A folder in memory: contents by relative path.
using FileSet = std::map<std::string, std::string>;

}  // namespace softsensor
