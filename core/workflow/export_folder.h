#pragma once

#include <filesystem>

#include "base/error.h"
#include "base/file_set.h"

namespace softsensor {

enum class Overwrite { OwnFilesOnly, Anything };

/// Writes `files` into a folder, and removes what an earlier export left there. It remembers what it wrote, and
/// by default refuses before it replaces a file that the user made or edited.
Result<void> exportFolder(const std::filesystem::path& folder, const FileSet& files, Overwrite overwrite);

}  // namespace softsensor
