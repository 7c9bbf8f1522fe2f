#pragma once

#include <filesystem>
#include <memory>

#include "project/records.h"

namespace softsensor {

class Database;

struct MergeOutcome {
    std::vector<ModelId> models;  // Ours, for all that the others have.
    std::int64_t addedRuns = 0;
    std::vector<DatasetId> addedDatasets;
};

/// An open .ssproj file. Every change is one transaction, on disk when its call returns, so there is nothing to save.
/// Any thread may call it, and other programs may have the same file open.
class Project {
public:
    /// Fails if the file exists.
    static Result<Project> create(const std::filesystem::path& path);
    /// Leaves a file that is damaged, foreign or too new untouched.
    static Result<Project> open(const std::filesystem::path& path);
    Project(Project&&) noexcept;
    Project& operator=(Project&&) noexcept;
    ~Project();

    const std::filesystem::path& path() const;
    /// Writes a whole copy, which replaces any file at `destination`.
    Result<void> saveCopy(const std::filesystem::path& destination) const;

    Result<ProjectContents> contents() const;

    /// A small text under a name, such as the state of the forms. Empty if it was never stored.
    Result<std::string> setting(const std::string& name) const;
    Result<void> storeSetting(const std::string& name, const std::string& text);

    /// If the project has the same data under that name, returns that data set, now with this `info`. If it has other
    /// data under that name, the new name gets a number.
    Result<DatasetId> addDataset(DatasetInfo info, const Dataset& dataset);
    Result<Dataset> loadDataset(DatasetId id) const;
    /// With its models and their builds.
    Result<void> removeDataset(DatasetId id);

    /// Adds those that are new. Returns the id of each spec's model.
    Result<std::vector<ModelId>> addModels(DatasetId dataset, std::span<const ModelSpec> specs, int foldCount);
    /// With its builds.
    Result<void> removeModel(ModelId id);
    Result<void> storeFold(ModelId model, const FoldResult& result);
    Result<Network> loadNetwork(ModelId model, int fold) const;
    Result<std::vector<LossPoint>> loadLossCurve(ModelId model, int fold) const;

    /// Adds the data sets, models and runs of other projects, but not their builds: all of them, or none.
    /// What this project already holds stays as it is.
    Result<MergeOutcome> merge(std::span<const Project> others);

    /// The build of a target. `key` is a hash of all that its results depend on: if it differs from the stored one,
    /// those results are not returned, and the next one that is stored replaces them.
    Result<std::optional<BuildRecord>> findBuild(const BuildTarget& target, const std::string& key) const;
    Result<void> storeVerification(const BuildTarget& target, const std::string& deviceName, const std::string& key,
                                   const Verification& verification);
    Result<void> storeSynthesis(const BuildTarget& target, const std::string& deviceName, const std::string& key,
                                const Synthesis& synthesis);
    /// Removes the target's build unless it has this key.
    Result<void> removeStaleBuild(const BuildTarget& target, const std::string& key);
    Result<FileSet> loadProducts(BuildId build) const;

private:
    explicit Project(std::unique_ptr<Database> database);
    Result<void> readContents(ProjectContents& contents) const;
    Result<std::vector<DatasetRecord>> readDatasets() const;
    Result<std::vector<ModelRecord>> readModels() const;
    Result<std::vector<BuildRecord>> readBuilds() const;

    std::unique_ptr<Database> database_;
    /// The models as last read, for use inside a transaction. A model only ever gains folds, and its id is never
    /// reused.
    mutable ProjectContents decoded_;
};

}  // namespace softsensor
