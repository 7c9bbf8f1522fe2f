#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/file_set.h"

namespace softsensor {

Result<std::string> readFile(const std::filesystem::path& path);

/// Lets `fill` write a draft beside `path`, which takes that name only once it is whole. Makes the folders on the way.
Result<void> replaceFile(const std::filesystem::path& path,
                         const std::function<Result<void>(const std::filesystem::path& draft)>& fill);

/// The file is either replaced whole or left as it was.
Result<void> writeFile(const std::filesystem::path& path, std::string_view contents);

/// Waits until the file and its name would outlast a power cut.
Result<void> flushToDisk(const std::filesystem::path& path);

Result<void> writeFiles(const std::filesystem::path& folder, const FileSet& files);

/// Our folder in one of the user's XDG folders, by its variable and its usual place below HOME.
std::filesystem::path userFolder(const char* variable, const char* usualPlace);

/// A new private folder, removed with its contents at the end of its life.
class TemporaryFolder {
public:
    static Result<TemporaryFolder> make();
    TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    TemporaryFolder& operator=(TemporaryFolder&&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    explicit TemporaryFolder(std::filesystem::path path) : path_(std::move(path)) {}
    std::filesystem::path path_;
};

}  // namespace softsensor
