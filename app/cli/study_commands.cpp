#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "workflow/reporting.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

Result<Study> chosenStudy(const Arguments& arguments) {
    Study study = TRY(arguments.file.empty() ? Study{} : readStudy(arguments.file));
    DataArguments data = arguments.data;
    if (study.split && !data.split) {
        data.split = nameOf(*study.split);
    }
    if (std::vector<DataSource> given = sourcesOf(data); !given.empty()) {
        study.data = std::move(given);
    } else if (arguments.file.empty()) {
        data.examples = {Example::Rising};
        study.data = sourcesOf(data);
    } else if (!study.data.empty() &&
               (data.roles != ColumnRoles() || data.labels != SignalLabels() || data.read != ReadOptions() ||
                arguments.data.split || data.join || !data.name.empty())) {
        return failUsage("the options for data go with --data, and the study names its own data",
                         "Put them into the study, or add --data.");
    }
    if (study.data.empty()) {
        return failAt({arguments.file}, "the study names no data", "Add a 'data' key, or give a file with --data.");
    }
    return study;
}

void showDeliverables(const Project& project, const Deliverables& written, Console& console) {
    console.say(fmt::format("\nProject: {}\nReport: {}\nTable: {}", project.path().string(), written.pdf.string(),
                            written.csv.string()));
    for (const auto& folder : written.designFolders) {
        console.say("VHDL: " + folder.string());
    }
    for (const auto& bitstream : written.bitstreams) {
        console.say("Bitstream: " + bitstream.string());
    }
    console.json().update({{"pdf", written.pdf},
                           {"csv", written.csv},
                           {"vhdl", written.designFolders},
                           {"bitstreams", written.bitstreams}});
}

}  // namespace

Result<void> runCommand(const Arguments& arguments, Console& console) {
    const Study study = TRY(chosenStudy(arguments));
    const Toolbox tools = TRY(loadToolbox());
    const std::filesystem::path folder = arguments.out.empty() ? "softsensor-out" : arguments.out;
    ImportedProject imported = TRY(importInto(folder / "project.ssproj", study.data, IfProjectExists::Extend));
    Project& project = imported.project;
    TRY(describeImport(imported, console));
    TRY(storePlan(project, study.grid, study.hardware));
    const std::vector<BuildRecord> builds =
        TRY(trainAndBuild(project, imported.datasets, study.grid, study.hardware, tools, {}, console.job()));
    const ProjectContents contents = TRY(project.contents());
    showModels(contents, std::nullopt, console);
    showBuilds(contents, builds, console);
    const Deliverables written = TRY(exportEverything(project, folder, arguments.overwrite(), tools, console.job()));
    showDeliverables(project, written, console);
    for (const BuildRecord& build : builds) {
        if (const std::optional<Error> problem = build.problem()) {
            return failAt({fmt::format("model {} on the {}", build.target.model, build.deviceName)}, problem->cause,
                          problem->remedy);
        }
    }
    return {};
}

Result<void> reportCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    const Toolbox tools = TRY(loadToolbox());
    TRY(exportReport(project, arguments.out, arguments.overwrite(), tools, console.job()));
    console.say(arguments.out);
    console.json()["file"] = arguments.out;
    return {};
}

Result<void> doctorCommand(const Arguments& /*arguments*/, Console& console) {
    for (const ToolStatus& status : TRY(loadToolbox()).survey()) {
        const std::string name = nameOf(status.tool);
        console.say(status.path
                        ? fmt::format("found    {}: {}{}", name, status.path->string(),
                                      status.version == name ? "" : " (" + status.version + ")")
                        : fmt::format("missing  {}, which {}. To get it: {}", name, status.purpose, status.howToGet));
        console.json()["tools"].push_back({{"name", name},
                                           {"found", status.path.has_value()},
                                           {"path", orNull(status.path)},
                                           {"version", status.version},
                                           {"how_to_get", status.howToGet}});
    }
    console.say("\nA tool that is not on PATH can be named under 'tools' in " + userSettingsFile().string());
    return {};
}

}  // namespace softsensor::cli
