#include <fmt/core.h>

#include "base/parallel.h"
#include "base/sha256.h"
#include "project/database.h"
#include "project/model_rows.h"
#include "project/project.h"
#include "project/settings_yaml.h"
#include "train/sweep.h"

namespace softsensor {
namespace {

constexpr std::size_t kModelsPerBatch = 256;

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

struct StoredModel {
    std::size_t place = 0;  // In the list of all.
    std::string spec;
};

Result<void> decodeModels(Database& database, std::span<const StoredModel> stored, std::vector<ModelRecord>& models) {
    std::vector<std::vector<std::string>> summaries;
    for (const StoredModel& each : stored) {
        const auto add = [&list = summaries.emplace_back()](const SqlRow& row) -> Result<void> {
            list.emplace_back(row.bytes(0));
            return {};
        };
        TRY(database.run(
            "SELECT summary FROM models JOIN runs USING (dataset, key) WHERE id = ? AND fold < folds ORDER BY fold",
            {models[each.place].id}, add));
    }
    const auto decode = [&](std::size_t index) -> Result<void> {
        ModelRecord& model = models[stored[index].place];
        model.spec = TRY(specFromYaml(stored[index].spec));
        for (const std::string& summary : summaries[index]) {
            model.folds.push_back(TRY(decodeFoldSummary(summary)));
        }
        return {};
    };
    return forEachInParallel(stored.size(), availableCores(), decode).map_error([&](Error error) {
        error.where = FileLine{database.path()};
        return error;
    });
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
    std::vector<StoredModel> changed;
    const auto addRow = [&](const SqlRow& row) -> Result<void> {
        const ModelRecord* const known = decoded_.model(row.integer(0));
        if (known != nullptr && std::ssize(known->folds) == row.integer(4)) {
            models.push_back(*known);
        } else {
            changed.push_back({models.size(), std::string(row.bytes(3))});
            models.push_back(
                {.id = row.integer(0), .dataset = row.integer(1), .foldCount = static_cast<int>(row.integer(2))});
        }
        return {};
    };
    TRY(
        database_->run("SELECT id, dataset, folds, spec, (SELECT count(*) FROM runs r WHERE r.dataset = m.dataset "
                       "AND r.key = m.key AND fold < folds) FROM models m ORDER BY id",
                       {}, addRow));
    // In batches, so that the undecoded bytes take little memory.
    for (std::size_t first = 0; first < changed.size(); first += kModelsPerBatch) {
        TRY(decodeModels(*database_,
                         std::span(changed).subspan(first, std::min(kModelsPerBatch, changed.size() - first)), models));
    }
    if (!changed.empty() || models.size() != decoded_.models.size()) {
        decoded_.models = models;
    }
    return models;
}

}  // namespace softsensor
