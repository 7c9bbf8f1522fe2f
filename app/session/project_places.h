#pragma once
// Where the window keeps things on the user's machine.

#include <QStringList>
#include <filesystem>

namespace softsensor {

/// A free path for a project that the user has not saved under a name. It outlives the program.
std::filesystem::path unnamedProjectPath(const std::string& dataName);
bool isUnnamedProject(const std::filesystem::path& project);

std::filesystem::path downloadFolder();

/// Those that still exist, the latest first.
QStringList recentProjects();
/// It waits for the disk, which after a large import is long, so call it from a job.
void rememberProject(const std::filesystem::path& project);

}  // namespace softsensor
