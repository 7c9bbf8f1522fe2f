#pragma once

#include <filesystem>

#include "data/assemble.h"
#include "data/venturi.h"
#include "project/project.h"
#include "workflow/signal_labels.h"

namespace softsensor {

/// Where one data set comes from.
struct DataSource {
    std::vector<std::filesystem::path> files;  // Joined, in order, into one record. Or one folder of images.
    std::optional<Example> example;            // Instead of files.
    std::string name;                          // If empty, that of the first file.
    ReadOptions read;
    ColumnRoles roles;
    SplitChoice split;
    SignalLabels labels;
};

/// `source` has a file or an example.
std::string datasetNameOf(const DataSource& source);

struct FilePreview {
    std::string rawText;        // The first file's first lines. Empty if it cannot be decoded.
    std::vector<Table> tables;  // Whole, up to the first file that cannot be read.
    std::optional<Error> error;
};

FilePreview previewFiles(std::span<const std::filesystem::path> files, const ReadOptions& options);

struct Inspection {
    Table table;
    std::optional<double> samplePeriod;
    std::vector<std::string> notes;  // What an import of all its numeric columns would say.
};

Result<Inspection> inspectFile(const std::filesystem::path& file, const ReadOptions& options);

/// The synthetic data sets, as CSV files.
FileSet exampleFiles();

/// The roles that an import would give the columns if the user chose none, by name.
Result<ColumnRoles> defaultRoles(const Table& table);

struct PreparedDataset {
    DatasetInfo info;
    Dataset dataset;
};

/// Reads, checks and splits the data, and fits the baselines. Changes nothing.
Result<PreparedDataset> prepareDataset(const DataSource& source);

/// The same for a source whose files have been read.
Result<PreparedDataset> prepareDataset(const DataSource& source, std::span<const Table> tables);
Result<std::vector<PreparedDataset>> prepareDatasets(std::span<const DataSource> sources);

/// Returns an id for each.
Result<std::vector<DatasetId>> addDatasets(Project& project, std::span<const PreparedDataset> datasets);

enum class IfProjectExists { Refuse, Extend };

struct ImportedProject {
    Project project;
    std::vector<DatasetId> datasets;  // One per source.
};

/// Reads all the data first, so that bad data leaves no new file behind, and an old one as it was.
Result<ImportedProject> importInto(const std::filesystem::path& path, std::span<const DataSource> sources,
                                   IfProjectExists rule);

/// importInto, for a new file.
Result<Project> createProject(const std::filesystem::path& path, std::span<const DataSource> sources);

}  // namespace softsensor
