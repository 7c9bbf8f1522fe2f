#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "data/dataset.h"

namespace softsensor {

/// A path below the folder that SOFTSENSOR_SHARED names: other people's files, which are not in the repository.
std::optional<std::filesystem::path> sharedFile(const std::filesystem::path& relative);

/// A file of the shared `datasets` folder. Without `targets` its last column is the target, and without
/// `splitFile` it has the default split. Columns in `ignored` are not inputs.
Dataset sharedDataset(const std::string& file, const std::vector<std::string>& targets = {},
                      const std::string& splitFile = {}, const std::vector<std::string>& ignored = {});

}  // namespace softsensor

#define SKIP_WITHOUT_SHARED_DATA()                                                       \
    if (!::softsensor::sharedFile("datasets")) {                                         \
        GTEST_SKIP() << "Set SOFTSENSOR_SHARED to the folder that holds the real data."; \
    }
