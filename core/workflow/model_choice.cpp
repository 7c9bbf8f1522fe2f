#include "workflow/model_choice.h"

#include <fmt/format.h>

#include "base/text.h"
#include "report/data_figures.h"
#include "report/model_figures.h"
#include "search/ranking.h"

namespace softsensor {
namespace {

Failure noSuchModel(const std::string& id) {
    return fail(fmt::format("the project has no model {}", inQuotes(id)),
                "Give an id from the list of models, or best.");
}

}  // namespace

Result<int> chooseFold(const ProjectContents& contents, const ModelChoice& choice) {
    const ModelRecord* const model = contents.model(choice.model);
    if (model == nullptr) {
        return noSuchModel(std::to_string(choice.model));
    }
    const FoldSummary* const fold =
        choice.fold ? model->fold(*choice.fold) : bestFold(*model, contents.dataset(model->dataset)->info);
    if (fold == nullptr || fold->failure) {
        return fail(
            fmt::format("model {} has no trained fold{}", model->id,
                        choice.fold ? fmt::format(" {}", *choice.fold) : ""),
            fmt::format("Its folds are 0 to {}. Train it to the end, or choose another.", model->foldCount - 1));
    }
    return fold->fold;
}

Result<ModelId> findModel(const ProjectContents& contents, const std::string& idOrBest,
                          std::optional<DatasetId> dataset) {
    if (idOrBest == "best") {
        const ModelRecord* const best = bestModel(contents, dataset);
        if (best == nullptr) {
            return fail("no quantised model has been trained yet", "Train one with 16 bits or fewer.");
        }
        return best->id;
    }
    for (const ModelRecord& model : contents.models) {
        if (std::to_string(model.id) == idOrBest && dataset.value_or(model.dataset) == model.dataset) {
            return model.id;
        }
    }
    return noSuchModel(idOrBest);
}

Result<DatasetId> findDataset(const ProjectContents& contents, const std::string& name) {
    std::vector<std::string> names;
    for (const DatasetRecord& dataset : contents.datasets) {
        if (dataset.info.name == name) {
            return dataset.id;
        }
        names.push_back(inQuotes(dataset.info.name));
    }
    return fail("the project has no data set " + inQuotes(name), fmt::format("It has {}.", fmt::join(names, ", ")));
}

std::string LoadedModel::title() const {
    return fmt::format("{}, fold {}, of {}", modelName(record), fold, datasetTitle(info));
}

Result<LoadedModel> loadModel(const Project& project, const ModelChoice& choice) {
    const ProjectContents contents = TRY(project.contents());
    LoadedModel loaded{.fold = TRY(chooseFold(contents, choice))};
    loaded.record = *contents.model(choice.model);
    loaded.info = contents.dataset(loaded.record.dataset)->info;
    loaded.network = TRY(project.loadNetwork(choice.model, loaded.fold));
    if (inputStageOf(loaded.network).columns.size() != loaded.info.inputs.size() ||
        outputsOf(loaded.network).size() != loaded.info.targets.size()) {
        return failAt({project.path()}, "the project is damaged (a network does not fit its data set)",
                      "Restore it from a copy.");
    }
    return loaded;
}

}  // namespace softsensor
