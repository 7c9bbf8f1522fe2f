#include "base/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace softsensor {
namespace fs = std::filesystem;
namespace {

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

Failure cannotWrite(const fs::path& path, const std::error_code& problem) {
    return failAt({path}, fmt::format("the file cannot be written ({})", problem.message()),
                  "Check the path, its permissions and the free space.");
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

Result<void> replaceFile(const fs::path& path, const std::function<Result<void>(const fs::path&)>& fill) {
    std::error_code problem;
    if (fs::is_other(fs::status(path, problem))) {
        return failAt({path}, "this is a device or a pipe, not a file", "Give the path of an ordinary file.");
    }
    const fs::path draft = fs::absolute(fmt::format("{}.{}.part", path.string(), gettid()));
    fs::create_directories(draft.parent_path(), problem);
    if (problem || !std::ofstream(draft)) {
        return cannotWrite(path, problem ? problem : lastSystemError());
    }
    if (const fs::file_status before = fs::status(path, problem); fs::is_regular_file(before)) {
        fs::permissions(draft, before.permissions() | fs::perms::owner_write,
                        problem);  // A private file stays private.
    }
    Result<void> outcome = fill(draft);
    if (outcome && std::rename(draft.c_str(), path.c_str()) != 0) {
        outcome = cannotWrite(path, lastSystemError());
    }
    fs::remove(draft, problem);
    return outcome;
}

Result<void> writeFile(const fs::path& path, std::string_view contents) {
    return replaceFile(path, [&](const fs::path& draft) -> Result<void> {
        std::ofstream out(draft, std::ios::binary);
        out.write(contents.data(), static_cast<std::streamsize>(contents.size()));
        out.close();
        return out ? Result<void>() : cannotWrite(path, lastSystemError());
    });
}

Result<void> flushToDisk(const fs::path& path) {
    for (const fs::path& part : {path, fs::absolute(path).parent_path()}) {
        const int descriptor = open(part.c_str(), O_RDONLY | O_CLOEXEC);
        // Some file systems cannot flush a folder, and say so with EINVAL.
        const bool isFlushed = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL);
        const std::error_code problem = lastSystemError();
        close(descriptor);
        if (!isFlushed) {
            return cannotWrite(path, problem);
        }
    }
    return {};
}

Result<void> writeFiles(const fs::path& folder, const FileSet& files) {
    for (const auto& [name, contents] : files) {
        TRY(writeFile(folder / name, contents));
    }
    return {};
}

fs::path userFolder(const char* variable, const char* usualPlace) {
    const auto valueOf = [](const char* name) {
        const char* const value = std::getenv(name);
        return fs::path(value != nullptr ? value : "");
    };
    const fs::path chosen = valueOf(variable);
    return (chosen.is_absolute() ? chosen : "/" / valueOf("HOME") / usualPlace) / "softsensor";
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
