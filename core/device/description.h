#pragma once
// What device files and board files share.

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/files.h"
#include "base/text.h"
#include "base/yaml_reader.h"

namespace softsensor {

/// Letters, digits, '-' and '_' only, so that it is safe in any script.
std::string readPlainName(const YamlValue& value);

template <typename T>
T readInRange(const YamlValue& value, T lowest, T highest) {
    T number = lowest;
    value.read(number);
    if (number < lowest || number > highest) {
        value.reject(fmt::format("{} is out of range", number), fmt::format("Give {} to {}.", lowest, highest));
    }
    return number;
}

template <typename T>
using DescriptionReader = T (*)(const YamlValue&);

/// The id is the file's name without its folder and extension.
template <typename T>
Result<T> readDescription(const std::filesystem::path& path, const std::string& text, DescriptionReader<T> read) {
    const YamlValue file = TRY(YamlValue::parse(path.string(), text));
    T described = read(file);
    TRY(file.finish());
    described.id = path.stem().string();
    return described;
}

/// A built-in file that cannot be read is a defect of the build, so that throws.
template <typename T>
std::vector<T> readBuiltIn(const FileSet& files, DescriptionReader<T> read) {
    std::vector<T> all;
    for (const auto& [name, text] : files) {
        all.push_back(readDescription(name, text, read).value());
    }
    return all;
}

template <typename T>
Result<T> findDescribed(std::string_view idOrPath, const std::vector<T>& builtIn, DescriptionReader<T> read,
                        std::string_view kind) {
    std::string ids;
    for (const T& known : builtIn) {
        if (known.id == idOrPath) {
            return known;
        }
        ids += known.id + ", ";
    }
    const std::filesystem::path path(idOrPath);
    if (const std::string ending = matchingKey(path.extension().string()); ending != ".yaml" && ending != ".yml") {
        return failUsage(fmt::format("'{}' is not a known {}", idOrPath, kind),
                         fmt::format("Use one of: {}or the path of a YAML file.", ids));
    }
    return readDescription(path, TRY(readFile(path)), read);
}

}  // namespace softsensor
