#pragma once

#include <filesystem>

#include "data/assemble.h"
#include "data/venturi.h"
#include "project/project.h"

namespace softsensor {

/// Where one data set comes from.
struct DataSource {
    std::vector<std::filesystem::path> files;  // Joined, in order, into one record.
    std::optional<Example> example;            // Instead of files.
    std::string name;                          // If empty, that of the first file.
    ReadOptions read;
    ColumnRoles roles;
    SplitChoice split;
};

struct FilePreview {
    std::string rawText;  // Its first lines. Empty if it cannot be decoded.
    Result<Table> table;  // The whole file.
};

FilePreview previewFile(const std::filesystem::path& file, const ReadOptions& options);

/// The roles that an import would give the columns if the user chose none, by name.
Result<ColumnRoles> defaultRoles(const Table& table);

struct PreparedDataset {
    DatasetInfo info;
    Dataset dataset;
};

/// Reads, checks and splits the data, and fits the baselines. Changes nothing.
Result<PreparedDataset> prepareDataset(const DataSource& source);

/// If the project has the same data under that name, returns that data set. If it has other data under that name,
/// the new name gets a number.
Result<DatasetId> addDataset(Project& project, PreparedDataset prepared);

Result<DatasetId> importDataset(Project& project, const DataSource& source);

/// Reads all the data first, so that bad data leaves no file behind.
Result<Project> createProject(const std::filesystem::path& path, std::span<const DataSource> sources);

}  // namespace softsensor
