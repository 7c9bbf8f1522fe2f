#include <algorithm>
#include <map>

#include "base/sha256.h"
#include "project/model_rows.h"
#include "project/project.h"

namespace softsensor {
namespace {

/// Another project, and what its ids have become in ours.
struct Donor {
    const Project& project;
    Database& database;
    ProjectContents contents;
    std::map<DatasetId, DatasetId> datasets;
    std::map<ModelId, ModelId> models;
};

/// Data sets are the same if their rows, column names and split are, whatever they are called.
Result<void> mergeDatasets(Project& project, Database& database, Donor& donor, MergeOutcome& outcome) {
    for (const DatasetRecord& record : donor.contents.datasets) {
        const std::string hash =
            TRY(donor.database.bytes("SELECT hash FROM datasets WHERE id = ?", {record.id})).value_or("");
        std::optional<DatasetId> id = TRY(database.integer(
            "SELECT id FROM datasets WHERE hash = ? ORDER BY name != ?, id LIMIT 1", {hash, record.info.name}));
        if (!id) {
            const Dataset dataset = TRY(donor.project.loadDataset(record.id));
            id = outcome.addedDatasets.emplace_back(TRY(project.addDataset(record.info, dataset)));
        }
        donor.datasets[record.id] = *id;
    }
    return {};
}

Result<void> mergeRun(Database& database, const Donor& donor, ModelId theirs, const FoldSummary& fold,
                      MergeOutcome& outcome) {
    const auto copy = [&](const SqlRow& row) -> Result<void> {
        if (!fold.failure) {
            TRY(decodeNetwork(row.bytes(2)));
        }
        TRY(decodeLossCurve(row.bytes(1)));
        const auto added = TRY(database.integer(
            "INSERT OR IGNORE INTO runs SELECT dataset, key, ?, ?, ?, ? FROM models WHERE id = ? RETURNING fold",
            {fold.fold, Blob{row.bytes(0)}, Blob{row.bytes(1)}, Blob{row.bytes(2)}, donor.models.at(theirs)}));
        outcome.addedRuns += added ? 1 : 0;
        return {};
    };
    return donor.database.run(
        "SELECT summary, losses, network FROM models JOIN runs USING (dataset, key) WHERE id = ? AND fold = ?",
        {theirs, fold.fold}, copy);
}

Result<void> mergeModel(Database& database, Donor& donor, const ModelRecord& model, MergeOutcome& outcome) {
    ModelSpec spec = model.spec;
    bool hasSource = true;
    if (spec.conversion) {
        const auto source = donor.models.find(static_cast<ModelId>(spec.conversion->source));
        hasSource = source != donor.models.end();
        spec.conversion->source = hasSource ? source->second : 0;
    }
    // The runs of another revision of the trainer, or of a source that is gone, must not pass for what we would make.
    std::string key = TRY(donor.database.bytes("SELECT key FROM models WHERE id = ?", {model.id})).value_or("");
    if (spec != model.spec) {
        key = hasSource && key == modelKey(model.spec) ? modelKey(spec) : sha256(key + modelKey(spec));
    }
    const ModelId id = TRY(findOrInsertModel(database, donor.datasets.at(model.dataset), spec, key, model.foldCount));
    outcome.models.push_back(donor.models[model.id] = id);
    for (const FoldSummary& fold : model.folds) {
        TRY(mergeRun(database, donor, model.id, fold, outcome));
    }
    return {};
}

}  // namespace

Result<MergeOutcome> Project::merge(std::span<const Project> others) {
    std::vector<Donor> donors;
    std::vector<std::pair<const ModelRecord*, std::size_t>> models;  // With the index of their donor.
    for (const Project& other : others) {
        if (std::error_code ignored; std::filesystem::equivalent(other.path(), path(), ignored)) {
            continue;
        }
        donors.push_back({other, *other.database_, TRY(other.contents())});
    }
    for (std::size_t index = 0; index < donors.size(); ++index) {
        for (const ModelRecord& model : donors[index].contents.models) {
            models.emplace_back(&model, index);
        }
    }
    // Shards are dealt their models in turn, so this gives each the id that it would have in a local sweep.
    std::ranges::stable_sort(models, {}, [](const auto& entry) { return entry.first->id; });
    MergeOutcome outcome;
    const auto mergeAll = [&]() -> Result<void> {
        for (Donor& donor : donors) {
            TRY(mergeDatasets(*this, *database_, donor, outcome));
        }
        for (const auto& [model, donor] : models) {
            TRY(mergeModel(*database_, donors[donor], *model, outcome));
        }
        return contents().map([](const ProjectContents&) {});  // Never commit what could not be read again.
    };
    const auto forgetDecoded = [this]() -> Result<void> {
        decoded_ = {};
        return {};
    };
    if (const Result<void> merged = database_->transaction(Database::Access::Write, mergeAll); !merged) {
        // The ids that were undone will mean other models.
        static_cast<void>(database_->transaction(Database::Access::Read, forgetDecoded));
        return Failure(merged.error());
    }
    std::ranges::sort(outcome.models);
    outcome.models.erase(std::unique(outcome.models.begin(), outcome.models.end()), outcome.models.end());
    return outcome;
}

}  // namespace softsensor
