#include <iostream>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "report/wording.h"
#include "workflow/board_validation.h"
#include "workflow/merging.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

using Json = nlohmann::ordered_json;

void showNotes(const std::vector<std::string>& notes, Console& console) {
    console.notes(notes);
    console.json()["notes"] = notes;
}

Result<void> askForConsent(const std::string& question, Console& console) {
    console.note(question + "\nType yes to go on.");
    // A plain read would not notice Ctrl-C.
    for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN}; poll(&input, 1, 100) == 0;) {
        if (console.job().stop.stop_requested()) {
            return cancelled();
        }
    }
    std::string answer;
    std::getline(std::cin, answer);
    if (matchingKey(answer) != "yes" && matchingKey(answer) != "y") {
        return fail("the board was not programmed", "Answer yes, or give --yes.");
    }
    return {};
}

Json boardJson(const BoardResults& results, const Synthesis& synthesis) {
    Json json{{"origin", nameOf(Origin::Imported)}, {"outputs", nullptr}, {"power", nullptr}};
    if (const std::optional<BoardOutputs>& outputs = results.outputs) {
        json["outputs"] = {{"vectors", outputs->vectors},
                           {"mismatches", outputs->mismatches},
                           {"largest_difference", outputs->largestDifference},
                           {"test_mse", orNull(outputs->testMse)},
                           {"simulated_test_mse", orNull(outputs->simulatedTestMse)}};
    }
    if (const std::optional<BoardPower>& power = results.power) {
        json["power"] = {{"readings", power->readings},
                         {"mean_mw", power->meanMw},
                         {"range_mw", {power->lowestMw, power->highestMw}},
                         {"energy_uj", power->energyUj(synthesis)}};
    }
    return json;
}

}  // namespace

Result<void> exportCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    const ModelChoice model = TRY(chosenModel(project, arguments, console));
    TRY(exportModel(project, model, arguments.deploy.format, arguments.out, arguments.overwrite()));
    console.say(arguments.out);
    console.json().update(
        {{"model", model.model}, {"format", nameOf(arguments.deploy.format)}, {"path", arguments.out}});
    return {};
}

Result<void> programCommand(const Arguments& arguments, Console& console) {
    Project project = TRY(Project::open(arguments.project));
    const BuildRequest request{TRY(chosenModel(project, arguments, console)), arguments.device, arguments.circuit};
    const Toolbox tools = TRY(loadToolbox());
    const ProgrammingPlan plan =
        TRY(planProgramming(project, request, arguments.deploy.programming, tools, console.job()));
    TRY(arguments.deploy.isConfirmed ? Result<void>() : askForConsent(plan.question, console));
    TRY(programBoard(plan, console.job()));
    console.say(plan.program.filename().string() + " has programmed the board.");
    console.json().update({{"model", request.model.model}, {"programmer", plan.program}, {"calls", plan.calls}});
    showNotes(plan.notes, console);
    return {};
}

Result<void> validateCommand(const Arguments& arguments, Console& console) {
    Project project = TRY(Project::open(arguments.project));
    const BuildRequest request{TRY(chosenModel(project, arguments, console)), arguments.device, arguments.circuit};
    const Toolbox tools = TRY(loadToolbox());
    const ValidatedBuild validated =
        TRY(importBoardLogs(project, request, arguments.deploy.files, arguments.data.read, tools, console.job()));
    const DatasetInfo info = TRY(loadModel(project, request.model)).info;
    showNotes(validated.notes, console);
    console.show(boardTable(validated.results, validated.build, info));
    for (const std::string& sentence : describeBoard(validated.results, validated.build)) {
        console.say(sentence);
    }
    console.json()["model"] = request.model.model;
    console.json().update(boardJson(validated.results, validated.build.synthesis.value()));
    const std::optional<Error> mismatch = mismatchOf(validated.results);
    return mismatch ? Failure(*mismatch) : Result<void>();
}

Result<void> mergeCommand(const Arguments& arguments, Console& console) {
    Project project = TRY(Project::open(arguments.project));
    const Merged merged = TRY(mergeShards(project, arguments.deploy.files, console.job()));
    showModels(TRY(project.contents()), merged.outcome.models, console);
    console.say(fmt::format("\nThe merge added {}.", counted(merged.outcome.addedRuns, "trained fold")));
    console.json()["added_folds"] = merged.outcome.addedRuns;
    showNotes(merged.notes, console);
    return {};
}

}  // namespace softsensor::cli
