#include "base/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

namespace softsensor {
namespace fs = std::filesystem;
namespace {

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

}  // namespace

Result<std::string> readFile(const fs::path& path) {
    std::error_code problem;
    const std::uintmax_t size = fs::file_size(path, problem);
    if (!problem) {
        std::string contents(size, '\0');
        if (std::ifstream(path, std::ios::binary).read(contents.data(), static_cast<std::streamsize>(size))) {
            return contents;
        }
        problem = lastSystemError();
    }
    return failAt({path}, fmt::format("the file cannot be read ({})", problem.message()),
                  "Check the path and its permissions.");
}

Result<void> writeFile(const fs::path& path, std::string_view contents) {
    const fs::path draft = fmt::format("{}.{}.part", path.string(), gettid());
    std::error_code problem;
    if (path.has_parent_path()) {
        fs::create_directories(path.parent_path(), problem);
    }
    if (!problem && fs::is_other(fs::status(path, problem))) {
        return failAt({path}, "this is a device or a pipe, not a file", "Give the path of an ordinary file.");
    }
    std::ofstream out(draft, std::ios::binary);
    out.write(contents.data(), static_cast<std::streamsize>(contents.size()));
    out.close();
    if (out) {
        fs::rename(draft, path, problem);
    } else {
        problem = lastSystemError();
    }
    if (problem) {
        const std::string reason = problem.message();
        fs::remove(draft, problem);
        return failAt({path}, fmt::format("the file cannot be written ({})", reason),
                      "Check the path, its permissions and the free space.");
    }
    return {};
}

Result<void> writeFiles(const fs::path& folder, const FileSet& files) {
    for (const auto& [name, contents] : files) {
        TRY(writeFile(folder / name, contents));
    }
    return {};
}

Result<TemporaryFolder> TemporaryFolder::make() {
    std::error_code problem;
    std::string pattern = fs::temp_directory_path(problem) / "softsensor-XXXXXX";
    if (problem || mkdtemp(pattern.data()) == nullptr) {
        return fail(
            fmt::format("no temporary folder can be made ({})", (problem ? problem : lastSystemError()).message()),
            "Free some space, or point TMPDIR at a folder that you can write to.");
    }
    return TemporaryFolder(fs::absolute(pattern));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace softsensor
