#include <fmt/core.h>

#include "base/sha256.h"
#include "project/database.h"
#include "project/model_rows.h"
#include "project/project.h"
#include "project/settings_yaml.h"
#include "train/sweep.h"

namespace softsensor {
namespace {

Result<std::string> runColumn(Database& database, std::string_view column, ModelId model, int fold) {
    auto bytes = TRY(database.bytes(
        fmt::format("SELECT {} FROM models JOIN runs USING (dataset, key) WHERE id = ? AND fold = ?", column),
        {model, fold}));
    if (!bytes || bytes->empty()) {
        return failAt({database.path()}, fmt::format("fold {} of model {} has not been trained", fold, model),
                      "Train it first.");
    }
    return *std::move(bytes);
}

}  // namespace

std::string modelKey(const ModelSpec& spec) {
    return sha256(fmt::format("{}\ntrainer: {}", toYaml(spec), kTrainerRevision));
}

Result<ModelId> findOrInsertModel(Database& database, DatasetId dataset, const ModelSpec& spec, const std::string& key,
                                  int foldCount) {
    const auto known = TRY(database.integer("SELECT id FROM models WHERE dataset = ? AND key = ? AND folds = ?",
                                            {dataset, key, foldCount}));
    if (known) {
        return *known;
    }
    return *TRY(database.integer("INSERT INTO models (dataset, key, folds, spec) VALUES (?, ?, ?, ?) RETURNING id",
                                 {dataset, key, foldCount, toYaml(spec)}));
}

Result<std::vector<ModelId>> Project::addModels(DatasetId dataset, std::span<const ModelSpec> specs, int foldCount) {
    std::vector<ModelId> ids;
    const auto insert = [&]() -> Result<void> {
        for (const ModelSpec& spec : specs) {
            ids.push_back(TRY(findOrInsertModel(*database_, dataset, spec, modelKey(spec), foldCount)));
        }
        return {};
    };
    TRY(database_->transaction(Database::Access::Write, insert));
    return ids;
}

Result<void> Project::removeModel(ModelId id) {
    return database_->transaction(Database::Access::Write, [&]() -> Result<void> {
        TRY(database_->run("DELETE FROM models WHERE id = ?", {id}));
        return database_->runScript("DELETE FROM runs WHERE (dataset, key) NOT IN (SELECT dataset, key FROM models)");
    });
}

Result<void> Project::storeFold(ModelId model, const FoldResult& result) {
    // Another program may have stored the same run meanwhile, and builds may already rest on that one.
    return database_->run(
        "INSERT OR IGNORE INTO runs SELECT dataset, key, ?, ?, ?, ? FROM models WHERE id = ?",
        {result.summary.fold, Blob{encodeFoldSummary(result.summary)}, Blob{encodeLossCurve(result.lossCurve)},
         Blob{result.network ? encodeNetwork(*result.network) : ""}, model});
}

Result<Network> Project::loadNetwork(ModelId model, int fold) const {
    return decodeNetwork(TRY(runColumn(*database_, "network", model, fold)));
}

Result<std::vector<LossPoint>> Project::loadLossCurve(ModelId model, int fold) const {
    return decodeLossCurve(TRY(runColumn(*database_, "losses", model, fold)));
}

Result<std::vector<ModelRecord>> Project::readModels() const {
    std::vector<ModelRecord> models;
    const auto addRow = [&](const SqlRow& row) -> Result<void> {
        if (models.empty() || models.back().id != row.integer(0)) {
            ModelSpec spec = TRY(specFromYaml(row.bytes(3)));
            models.push_back({.id = row.integer(0),
                              .dataset = row.integer(1),
                              .spec = std::move(spec),
                              .foldCount = static_cast<int>(row.integer(2))});
        }
        if (!row.bytes(4).empty()) {
            models.back().folds.push_back(TRY(decodeFoldSummary(row.bytes(4))));
        }
        return {};
    };
    TRY(
        database_->run("SELECT id, m.dataset, folds, spec, summary FROM models m LEFT JOIN runs r "
                       "ON r.dataset = m.dataset AND r.key = m.key AND fold < folds ORDER BY id, fold",
                       {}, addRow));
    return models;
}

}  // namespace softsensor
