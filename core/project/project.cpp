#include "project/project.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/files.h"
#include "project/database.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

constexpr std::int64_t kApplicationId = 0x53535052;  // "SSPR"
constexpr std::int64_t kFormatVersion = 1;

// docs/project-format.md describes these. AUTOINCREMENT keeps the id of a removed model from meaning another.
constexpr std::string_view kSchema = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE datasets (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, hash TEXT NOT NULL,
    info BLOB NOT NULL);
CREATE TABLE arrays (dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, name TEXT NOT NULL,
    part INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (dataset, name, part));
CREATE TABLE models (id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, key TEXT NOT NULL, folds INTEGER NOT NULL,
    spec TEXT NOT NULL, UNIQUE (dataset, key, folds));
CREATE TABLE runs (dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, key TEXT NOT NULL,
    fold INTEGER NOT NULL, summary BLOB NOT NULL, losses BLOB NOT NULL, network BLOB NOT NULL,
    PRIMARY KEY (dataset, key, fold));
CREATE TABLE builds (id INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE, fold INTEGER NOT NULL, device TEXT NOT NULL,
    options TEXT NOT NULL, device_name TEXT NOT NULL, key TEXT NOT NULL, synthesis BLOB,
    UNIQUE (model, fold, device, options));
CREATE TABLE verifications (build INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE, level TEXT NOT NULL,
    record BLOB NOT NULL, PRIMARY KEY (build, level));
CREATE TABLE products (build INTEGER NOT NULL REFERENCES builds ON DELETE CASCADE, name TEXT NOT NULL,
    bytes BLOB NOT NULL, PRIMARY KEY (build, name));
)";

/// The views index scores by target and baselines by fold, and look up each record's owner.
bool isConsistent(const ProjectContents& contents) {
    const auto covers = [](const Scores& scores, const DatasetInfo& info) {
        return scores.validation.size() == info.targets.size() && scores.test.size() == info.targets.size() &&
               scores.accuracy.has_value() == info.image.has_value();
    };
    const auto isSoundDataset = [&](const DatasetRecord& dataset) {
        const DatasetInfo& info = dataset.info;
        return !info.targets.empty() && !info.inputs.empty() &&
               (!info.image ||
                (info.image->maps == 1 && info.image->width > 0 && info.image->size() == info.inputs.size())) &&
               !info.baselines.empty() && std::ranges::all_of(info.baselines, [&](const Baselines& fold) {
                   return covers(fold.mean, info) && covers(fold.linear, info);
               });
    };
    const auto isSoundModel = [&](const ModelRecord& model) {
        const DatasetRecord* const dataset = contents.dataset(model.dataset);
        return dataset != nullptr && model.foldCount <= dataset->info.foldCount() &&
               std::ranges::all_of(model.folds, [&](const FoldSummary& fold) {
                   return fold.fold >= 0 && fold.fold < model.foldCount &&
                          (fold.failure || covers(fold.scores, dataset->info));
               });
    };
    const auto isSoundBuild = [&](const BuildRecord& build) {
        const ModelRecord* const model = contents.model(build.target.model);
        const FoldSummary* const fold = model != nullptr ? model->fold(build.target.fold) : nullptr;
        return fold != nullptr && !fold->failure;
    };
    return std::ranges::all_of(contents.datasets, isSoundDataset) &&
           std::ranges::all_of(contents.models, isSoundModel) && std::ranges::all_of(contents.builds, isSoundBuild);
}

}  // namespace

Project::Project(std::unique_ptr<Database> database) : database_(std::move(database)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

const fs::path& Project::path() const {
    return database_->path();
}

Result<Project> Project::create(const fs::path& path) {
    if (std::error_code ignored; fs::exists(path, ignored)) {
        return failAt({path}, "this file exists already", "Choose another name for the new project.");
    }
    const auto writeSchema = [](const fs::path& draft) -> Result<void> {
        const std::unique_ptr<Database> database = TRY(Database::open(draft));
        return database->runScript(fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT",
                                               kApplicationId, kFormatVersion, kSchema));
    };
    TRY(replaceFile(path, writeSchema));
    return open(path);
}

Result<Project> Project::open(const fs::path& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        return failAt({path}, "there is no such project", "Check the path, or make a new project.");
    }
    std::unique_ptr<Database> database = TRY(Database::open(path));
    if (TRY(database->integer("PRAGMA application_id")) != kApplicationId) {
        return Database::notAProject(path);
    }
    if (const auto version = TRY(database->integer("PRAGMA user_version")); version != kFormatVersion) {
        return failAt(
            {path}, fmt::format("the project has format {}, from a newer version of the program", version.value_or(0)),
            "Update SoftSensor Studio. The file was left as it is.");
    }
    return Project(std::move(database));
}

Result<void> Project::saveCopy(const fs::path& destination) const {
    if (std::error_code ignored; fs::equivalent(destination, path(), ignored)) {
        return {};
    }
    TRY(replaceFile(destination, [this](const fs::path& draft) {
        return database_->run("VACUUM INTO ?", {draft.native()}).and_then([&] { return flushToDisk(draft); });
    }));
    return flushToDisk(destination);  // The caller may delete the original next.
}

Result<ProjectContents> Project::contents() const {
    ProjectContents contents;
    TRY(database_->transaction(Database::Access::Read, [&] { return readContents(contents); }));
    if (!isConsistent(contents)) {
        return database_->damaged("its records contradict each other");
    }
    return contents;
}

Result<void> Project::readContents(ProjectContents& contents) const {
    contents.datasets = TRY(readDatasets());
    contents.models = TRY(readModels());
    contents.builds = TRY(readBuilds());
    return {};
}

Result<std::string> Project::setting(const std::string& name) const {
    return TRY(database_->bytes("SELECT text FROM settings WHERE name = ?", {name})).value_or("");
}

Result<void> Project::storeSetting(const std::string& name, const std::string& text) {
    return database_->run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {name, text});
}

}  // namespace softsensor
