#pragma once

#include "base/files.h"
#include "support/results.h"

namespace softsensor {

/// A folder for one test. Its name has a space and an accent, as users' folders do.
class Scratch {
public:
    Scratch() { std::filesystem::create_directory(path()); }

    std::filesystem::path path() const { return folder_.path() / "café 1"; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }

    std::filesystem::path write(const std::string& name, std::string_view contents) const {
        must(writeFile(*this / name, contents));
        return *this / name;
    }
    std::string read(const std::string& name) const { return must(readFile(*this / name)); }

private:
    TemporaryFolder folder_ = must(TemporaryFolder::make());
};

}  // namespace softsensor
