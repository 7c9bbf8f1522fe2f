#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "report/data_figures.h"
#include "report/hardware_figures.h"
#include "report/wording.h"
#include "search/ranking.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

using Json = nlohmann::ordered_json;

Json errorsJson(const std::optional<Scores>& scores, std::size_t target) {
    if (scores && scores->accuracy) {
        return {{"val_accuracy", scores->accuracy->validation}, {"test_accuracy", scores->accuracy->test}};
    }
    const ErrorMetrics test = scores ? scores->test[target] : ErrorMetrics{};
    Json errors{{"val_mse", scores ? scores->validation[target].mse : 0},
                {"test_mse", test.mse},
                {"test_mape", orNull(test.mapePercent)},
                {"test_rmse", test.rmse()},
                {"test_mae", test.mae},
                {"test_r2", orNull(test.r2)},
                {"test_worst", test.worst}};
    for (Json& value : errors) {
        value = scores ? value : Json();
    }
    return errors;
}

Json foldJson(const FoldSummary& fold) {
    Json json{{"fold", fold.fold},
              {"failure", orNull(fold.failure)},
              {"epochs", fold.epochs},
              {"history", describeHistory(fold.history.value_or(HistoryChoice{}).taps)}};
    json.update(errorsJson(fold.failure ? std::nullopt : std::optional(fold.scores), 0));
    if (const auto& widths = fold.widths) {
        json.update({{"input_bits", widths->inputBits},
                     {"weight_bits", widths->weightBits},
                     {"activation_bits", widths->activationBits},
                     {"output_bits", widths->outputBits}});
    }
    if (fold.digits) {
        json["digits"] = digitsJson(*fold.digits);
    }
    for (const StageDiagnostics& stage : fold.diagnostics) {
        json["stages"].push_back({{"stage", stage.stage},
                                  {"saturated_share", stage.saturatedShare},
                                  {"error_to_float", stage.relativeErrorToFloat}});
    }
    return json;
}

Json modelJson(const ModelRecord& model, const DatasetInfo& info) {
    const ModelSpec& spec = model.spec;
    const std::optional<Scores> scores = model.scores();
    const Baselines baselines = info.meanBaselines(model.foldCount);
    Json json{{"id", model.id},
              {"dataset", info.name},
              {"layers", spec.paperLayerCount()},
              {"neurons", spec.hidden.empty() ? 0 : std::ranges::max(spec.hidden)},
              {"hidden", spec.hidden},
              {"convolutions", spec.convolutions},
              {"bits", spec.bits},
              {"recipe", nameOf(spec.training.recipe)},
              {"settings", describeSettings(spec)},
              {"finished", model.isFinished()}};
    json.update(errorsJson(scores, 0));
    if (spec.conversion) {
        json.update({{"source", spec.conversion->source}, {"method", nameOf(spec.conversion->method)}});
    }
    if (const DigitBudget* const budget = spec.budget()) {
        json.update({{"digits", budget->digits}, {"width", budget->wordBits}, {"scale", nameOf(budget->scale)}});
    }
    if (info.image) {
        json["linear_test_accuracy"] = baselines.linear.accuracy.value().test;
    }
    for (std::size_t target = 0; !info.image && target < info.targets.size(); ++target) {
        Json& errors = json["targets"].emplace_back(Json{{"name", info.targets[target].name}});
        errors.update(errorsJson(scores, target));
        errors.update({{"linear_test_mse", baselines.linear.test[target].mse},
                       {"mean_test_mse", baselines.mean.test[target].mse}});
    }
    const FoldSummary* const best = bestFold(model, info);
    json["best_fold"] = best != nullptr ? Json(best->fold) : Json();
    json["folds"] = Json::array();
    std::ranges::transform(model.folds, std::back_inserter(json["folds"]), foldJson);
    return json;
}

SlurmOptions slurmOptionsOf(const DeployArguments& arguments) {
    return {*arguments.slurmTasks, arguments.sbatchOptions, std::filesystem::read_symlink("/proc/self/exe")};
}

}  // namespace

Result<std::optional<DatasetId>> chosenDataset(const ProjectContents& contents, const Arguments& arguments) {
    if (!arguments.dataset) {
        return std::nullopt;
    }
    return TRY(findDataset(contents, *arguments.dataset));
}

Json digitsJson(const DigitStatistics& statistics) {
    return {{"weights", statistics.weightCount()},
            {"fixed_point_ones", statistics.fixedPointOnes},
            {"nonzero_digits", statistics.digitCount()},
            {"weights_by_digits", statistics.countByDigits},
            {"relative_error", statistics.relativeError()}};
}

void listModelsInJson(const ProjectContents& contents, const std::vector<ModelId>& models, Console& console) {
    console.json()["models"] = Json::array();
    for (const ModelId id : models) {
        if (const ModelRecord* const model = contents.model(id); model != nullptr && console.printsJson()) {
            console.json()["models"].push_back(modelJson(*model, contents.dataset(model->dataset)->info));
        }
    }
}

Result<void> checkTrained(const ProjectContents& contents, const std::vector<ModelId>& models, Console& console) {
    bool hasNetwork = models.empty();
    for (const ModelId id : models) {
        for (const FoldSummary& fold :
             contents.model(id) != nullptr ? contents.model(id)->folds : std::vector<FoldSummary>()) {
            hasNetwork = hasNetwork || !fold.failure;
            if (fold.failure) {
                console.note(fmt::format("Model {}: {}", id, describeFold(fold).front()));
            }
        }
    }
    return hasNetwork ? Result<void>() : fail("every run failed", "The cause of each stands above.");
}

Result<ModelChoice> chosenModel(const Project& project, const Arguments& arguments, Console& console) {
    const ProjectContents contents = TRY(project.contents());
    const std::optional<DatasetId> dataset = TRY(chosenDataset(contents, arguments));
    const ModelRecord& model = *contents.model(TRY(findModel(contents, arguments.model, dataset)));
    const bool hadChoice = contents.datasets.size() > 1 && !dataset && arguments.model == "best";
    console.note(fmt::format(
        "Model {}, of {}{}", modelName(model), datasetTitle(contents.dataset(model.dataset)->info),
        hadChoice ? ". It has the lowest validation error of all the data sets; --dataset picks another." : ""));
    return ModelChoice{model.id, arguments.fold};
}

void showModels(ProjectContents contents, const std::optional<std::vector<ModelId>>& only, Console& console) {
    if (only) {
        const std::set<ModelId> wanted(only->begin(), only->end());
        std::erase_if(contents.models, [&](const ModelRecord& model) { return !wanted.contains(model.id); });
    }
    std::vector<ModelId> all;
    std::ranges::transform(contents.models, std::back_inserter(all), &ModelRecord::id);
    listModelsInJson(contents, only.value_or(all), console);
    for (const DatasetRecord& dataset : contents.datasets) {
        const bool isShown = !only || std::ranges::count(contents.models, dataset.id, &ModelRecord::dataset) > 0;
        for (std::size_t target = 0; isShown && !console.printsJson() && target < dataset.info.scoredTargets();
             ++target) {
            console.say(fmt::format("\n{}: {}", datasetTitle(dataset.info),
                                    dataset.info.image ? "classes" : labelOf(dataset.info.targets[target])));
            console.show(modelTable(contents, dataset.id, target));
        }
    }
}

Result<void> trainCommand(const Arguments& arguments, Console& console) {
    TRY(expandGrid(arguments.grid));
    Project project = TRY(Project::open(arguments.project));
    const Toolbox tools = TRY(loadToolbox());
    TrainRequest request{.grid = arguments.grid, .threads = arguments.threads, .shard = arguments.shard};
    const ProjectContents before = TRY(project.contents());
    if (const std::optional<DatasetId> dataset = TRY(chosenDataset(before, arguments))) {
        request.datasets = {*dataset};
    }
    const TrainOutcome outcome =
        TRY(arguments.deploy.slurmTasks
                ? trainOnSlurm(project, request, slurmOptionsOf(arguments.deploy), tools, console.job())
                : trainModels(project, request, tools, {}, console.job()));
    const ProjectContents contents = TRY(project.contents());
    showModels(contents, outcome.models, console);
    console.say(
        fmt::format("\n{} and {} were trained.", counted(outcome.runs, "run"), counted(outcome.epochs, "epoch")));
    const Json& models = console.json()["models"];
    const Json linear =
        models.empty() || !models[0].contains("targets") ? Json() : models[0]["targets"][0]["linear_test_mse"];
    console.json().update({{"runs", outcome.runs}, {"epochs", outcome.epochs}, {"linear_test_mse", linear}});
    return checkTrained(contents, outcome.models, console);
}

Result<void> listCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    ProjectContents contents = TRY(project.contents());
    if (const std::optional<DatasetId> dataset = TRY(chosenDataset(contents, arguments))) {
        std::erase_if(contents.builds,
                      [&](const BuildRecord& build) { return contents.model(build.target.model)->dataset != dataset; });
        std::erase_if(contents.models, [&](const ModelRecord& model) { return model.dataset != dataset; });
        std::erase_if(contents.datasets, [&](const DatasetRecord& record) { return record.id != dataset; });
    }
    showModels(contents, std::nullopt, console);
    showBuilds(contents, contents.builds, console);
    return {};
}

Result<void> removeCommand(const Arguments& arguments, Console& console) {
    Project project = TRY(Project::open(arguments.project));
    const ProjectContents contents = TRY(project.contents());
    const std::optional<DatasetId> dataset = TRY(chosenDataset(contents, arguments));
    if (arguments.model != "best") {
        const ModelId model = TRY(findModel(contents, arguments.model, dataset));
        TRY(project.removeModel(model));
        console.say("Removed model " + modelName(*contents.model(model)));
        console.json()["model"] = model;
        return {};
    }
    if (!dataset) {
        return failUsage("nothing was named", "Give a model's id with --model, or a data set's name with --dataset.");
    }
    if (const auto models = std::ranges::count(contents.models, dataset, &ModelRecord::dataset);
        models > 0 && !arguments.force) {
        return fail("the data set has " + counted(models, "model"), "Add --force to remove it with them.");
    }
    TRY(project.removeDataset(*dataset));
    console.say("Removed " + *arguments.dataset);
    console.json()["dataset"] = *arguments.dataset;
    return {};
}

Result<void> predictCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    const ModelChoice model = TRY(chosenModel(project, arguments, console));
    const auto [errors, notes] =
        TRY(predictFile(project, model, arguments.file, arguments.data.read, arguments.out, arguments.overwrite()));
    console.notes(notes);
    console.say(arguments.out);
    console.json().update(
        {{"model", model.model}, {"file", arguments.out}, {"notes", notes}, {"errors", Json::array()}});
    for (const FileError& error : errors) {
        console.note(describeFileError(error));
        console.json()["errors"].push_back(
            {{"name", error.target.name}, {"rows", error.rows}, {"rmse", error.rmse}, {"offset", error.offset}});
    }
    return {};
}

}  // namespace softsensor::cli
