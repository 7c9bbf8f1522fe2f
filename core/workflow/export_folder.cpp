#include "workflow/export_folder.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/text.h"
#include "project/project.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

/// What we wrote into the folder, in the format of sha256sum.
constexpr const char* kManifest = ".softsensor-export";
constexpr std::size_t kHashLetters = 64;

std::string manifestLine(const std::string& name, std::string_view contents) {
    return fmt::format("{}  {}", sha256(contents), name);
}

/// Names may come from a stranger's project or folder.
bool staysInside(const fs::path& name) {
    return name.is_relative() && name.has_filename() && std::ranges::count(name, fs::path("..")) == 0;
}

/// The files that an earlier export wrote, and that nobody has changed since.
std::set<std::string> untouchedFiles(const fs::path& folder, std::string_view manifest) {
    std::set<std::string> names;
    while (!manifest.empty()) {
        const std::string_view line = takeLine(manifest);
        const std::string name(line.substr(std::min(line.size(), kHashLetters + 2)));
        if (staysInside(name) && readFile(folder / name)
                                     .map([&](const std::string& text) { return manifestLine(name, text) == line; })
                                     .value_or(false)) {
            names.insert(name);
        }
    }
    return names;
}

}  // namespace

Result<void> guardFile(const fs::path& file, Overwrite overwrite,
                       const std::function<bool(std::string_view)>& isEarlierExport) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
        return {};
    }
    if (file.extension() == ".ssproj" || Project::open(file)) {
        return failUsage("the export needs a place of its own", "Give it another name than a project's.");
    }
    if (overwrite == Overwrite::Anything) {
        return {};
    }
    if (const std::string present = TRY(readFile(file)); present.empty() || isEarlierExport(present)) {
        return {};
    }
    return failAt({file}, "this file was made or edited by someone else, and the export would replace it",
                  "Choose another place, or move this file away.");
}

Result<void> exportFolder(const fs::path& folder, const FileSet& files, Overwrite overwrite) {
    const std::string earlier = readFile(folder / kManifest).value_or("");
    const std::set<std::string> ours = untouchedFiles(folder, earlier);
    std::string manifest;
    for (const auto& [name, contents] : files) {
        if (!staysInside(name)) {
            return fail(fmt::format("the project names a file outside the export, {}", inQuotes(name)),
                        "Synthesise the design again.");
        }
        const auto isOurs = [&, &file = name, &text = contents](std::string_view present) {
            return ours.contains(file) || present == text;
        };
        TRY(guardFile(folder / name, overwrite, isOurs));
        manifest += manifestLine(name, contents) + "\n";
    }
    // Both versions are listed while the files change, so that an interrupted export can be repeated.
    TRY(writeFile(folder / kManifest, earlier + manifest));
    for (const std::string& name : ours) {
        if (std::error_code ignored; !files.contains(name)) {
            fs::remove(folder / name, ignored);
        }
    }
    TRY(writeFiles(folder, files));
    return writeFile(folder / kManifest, manifest);
}

}  // namespace softsensor
