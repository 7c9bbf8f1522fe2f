#pragma once

#include <filesystem>
#include <functional>

#include "base/error.h"
#include "base/file_set.h"

namespace softsensor {

enum class Overwrite { OwnFilesOnly, Anything };

/// Refuses to let an export replace a file that has other contents than an earlier export of its kind.
/// A project is never replaced.
Result<void> guardFile(const std::filesystem::path& file, Overwrite overwrite,
                       const std::function<bool(std::string_view contents)>& isEarlierExport);

/// Writes `files` into a folder, and removes what an earlier export left there. It remembers what it wrote, and
/// by default refuses before it replaces a file that the user made or edited.
Result<void> exportFolder(const std::filesystem::path& folder, const FileSet& files, Overwrite overwrite);

}  // namespace softsensor
