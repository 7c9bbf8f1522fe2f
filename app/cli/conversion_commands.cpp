#include "cli/commands.h"
#include "cli/console.h"
#include "report/digit_figures.h"
#include "workflow/model_import.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

nlohmann::ordered_json accuracyJson(const std::optional<TopAccuracy>& accuracy) {
    return accuracy ? nlohmann::ordered_json{{"top1", accuracy->top1}, {"top5", accuracy->top5}}
                    : nlohmann::ordered_json();
}

}  // namespace

Result<void> convertCommand(const Arguments& arguments, Console& console) {
    Project project = TRY(Project::open(arguments.project));
    const Toolbox tools = TRY(loadToolbox());
    const ProjectContents before = TRY(project.contents());
    const std::optional<DatasetId> dataset = TRY(chosenDataset(before, arguments));
    ConversionRequest request = arguments.conversion;
    request.source = TRY(findSource(before, arguments.model, dataset));
    request.threads = arguments.threads;
    console.note("From model " + modelName(*before.model(request.source)));
    const TrainOutcome outcome = TRY(convertModel(project, request, tools, {}, console.job()));
    const ProjectContents contents = TRY(project.contents());
    if (request.digits.empty()) {
        showModels(contents, outcome.models, console);
    } else {
        listModelsInJson(contents, outcome.models, console);
        console.show(digitTable(contents, request.source, 0));
    }
    return checkTrained(contents, outcome.models, console);
}

Result<void> importCommand(const Arguments& arguments, Console& console) {
    std::error_code ignored;
    Project project = TRY(std::filesystem::exists(arguments.project, ignored)
                              ? Project::open(arguments.project)
                              : createProjectForModel(arguments.project, arguments.file));
    const ProjectContents before = TRY(project.contents());
    const std::optional<DatasetId> dataset = TRY(chosenDataset(before, arguments));
    const ImportedModel imported = TRY(importModel(project, arguments.file, dataset, console.job()));
    showModels(TRY(project.contents()), imported.models, console);
    console.notes(imported.notes);
    console.json()["notes"] = imported.notes;
    return {};
}

Result<void> approximateFileCommand(const Arguments& arguments, Console& console) {
    const Toolbox tools = TRY(loadToolbox());
    const FileApproximationRequest request{arguments.file, arguments.budget, arguments.out, arguments.scriptImages};
    const FileApproximation result = TRY(approximateFile(request, arguments.overwrite(), tools, console.job()));
    console.show(layerDigitTable(result));
    for (const std::string& sentence : describeApproximation(result)) {
        console.say(sentence);
    }
    console.say("Wrote " + arguments.out);
    console.json() = {
        {"file", arguments.out}, {"before", accuracyJson(result.before)}, {"after", accuracyJson(result.after)}};
    for (std::size_t index = 0; index < result.layers.size(); ++index) {
        auto& layer = console.json()["layers"].emplace_back(digitsJson(result.layers[index].statistics));
        layer.update({{"name", result.names[index]}, {"step", result.layers[index].step}});
    }
    return {};
}

}  // namespace softsensor::cli
