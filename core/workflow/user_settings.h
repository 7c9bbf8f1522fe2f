#pragma once

#include "process/toolbox.h"

namespace softsensor {

/// $XDG_CONFIG_HOME/softsensor/settings.yaml. The window and the command share it. No project can change it.
std::filesystem::path userSettingsFile();

/// With the paths that the user has set.
Result<Toolbox> loadToolbox();
Result<void> storeToolPaths(const Toolbox::Paths& paths);

}  // namespace softsensor
