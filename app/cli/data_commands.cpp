#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "report/data_figures.h"
#include "report/wording.h"
#include "workflow/catalogue.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

Result<void> importData(const Arguments& arguments, IfProjectExists rule, Console& console) {
    const std::vector<DataSource> sources = sourcesOf(arguments.data);
    if (sources.empty()) {
        return failUsage("no data was given", "Name a file with --data, or an example with --example.");
    }
    return describeImport(TRY(importInto(arguments.project, sources, rule)), console);
}

}  // namespace

std::vector<DataSource> sourcesOf(const DataArguments& data) {
    const DataSource common{.name = data.name,
                            .read = data.read,
                            .roles = data.roles,
                            .split = parseSplitChoice(data.split.value_or(nameOf(SplitKind::Blocks))),
                            .labels = data.labels};
    std::vector<DataSource> sources;
    for (const std::string& file : data.files) {
        (data.join && !sources.empty() ? sources.back() : sources.emplace_back(common)).files.emplace_back(file);
    }
    for (const Example example : data.examples) {
        sources.emplace_back(common).example = example;
    }
    return sources;
}

Result<void> describeImport(const ImportedProject& imported, Console& console) {
    const ProjectContents contents = TRY(imported.project.contents());
    console.json()["project"] = imported.project.path();
    for (const DatasetId id : imported.datasets) {
        const DatasetInfo& info = contents.dataset(id)->info;
        console.say(fmt::format("{}: {}", datasetTitle(info), datasetSummary(info)));
        if (!info.image) {
            console.say(fmt::format("  Inputs: {}\n  Targets: {}", fmt::join(signalNames(info.inputs), ", "),
                                    fmt::join(signalNames(info.targets), ", ")));
        }
        console.notes(info.notes);
        for (const std::string& warning : info.warnings) {
            console.note("Warning: " + warning);
        }
        console.json()["datasets"].push_back({{"name", info.name},
                                              {"synthetic", info.synthetic},
                                              {"rows", info.rowCount},
                                              {"inputs", signalNames(info.inputs)},
                                              {"targets", signalNames(info.targets)},
                                              {"folds", info.foldCount()},
                                              {"notes", info.notes},
                                              {"warnings", info.warnings}});
    }
    return {};
}

Result<void> inspectCommand(const Arguments& arguments, Console& console) {
    const Inspection inspection = TRY(inspectFile(arguments.file, arguments.data.read));
    const Table& table = inspection.table;
    console.say(fmt::format("{}; delimiter: {}; decimal mark: {}; {}{}", counted(std::ssize(table.lines), "row"),
                            nameOf(*table.readAs.delimiter), nameOf(*table.readAs.decimal),
                            table.readAs.hasHeader == true ? "with a header" : "no header",
                            inspection.samplePeriod ? fmt::format("; time step: {:g}", *inspection.samplePeriod) : ""));
    console.show(columnTable(table));
    auto& json = console.json();
    json["rows"] = table.rowCount();
    for (const Column& column : table.columns) {
        const auto ifNumber = [&](double value) {
            return orNull(column.kind == ColumnKind::Number ? std::optional(value) : std::nullopt);
        };
        const ColumnStatistics statistics = statisticsOf(column.values);
        json["columns"].push_back({{"name", column.name},
                                   {"unit", column.unit},
                                   {"kind", nameOf(column.kind)},
                                   {"min", ifNumber(statistics.lowest)},
                                   {"max", ifNumber(statistics.highest)},
                                   {"mean", ifNumber(statistics.mean)},
                                   {"missing", column.missing}});
    }
    json["sample_period"] = orNull(inspection.samplePeriod);
    json["notes"] = inspection.notes;
    console.notes(inspection.notes);
    return {};
}

Result<void> newCommand(const Arguments& arguments, Console& console) {
    return importData(arguments, IfProjectExists::Refuse, console);
}

Result<void> addCommand(const Arguments& arguments, Console& console) {
    TRY(Project::open(arguments.project));
    return importData(arguments, IfProjectExists::Extend, console);
}

Result<void> downloadCommand(const Arguments& arguments, Console& console) {
    for (const CatalogueEntry& entry : dataCatalogue()) {
        if (arguments.data.name.empty()) {
            console.say(fmt::format("{}: {}\n  {}\n  {}", entry.name, entry.description, entry.credit, entry.url));
            console.json()["catalogue"].push_back(
                {{"name", entry.name}, {"url", entry.url}, {"sha256", entry.sha256}, {"credit", entry.credit}});
        } else if (arguments.data.name == entry.name) {
            const Toolbox tools = TRY(loadToolbox());
            const std::string file = TRY(downloadDataset(entry, arguments.out, tools, console.job()));
            console.say(fmt::format("{}\nCredit: {}", file, entry.credit));
            console.json()["file"] = file;
            return {};
        }
    }
    if (!arguments.data.name.empty()) {
        return failUsage("the catalogue has no data set of that name", "Leave out the name to see the list.");
    }
    return {};
}

Result<void> examplesCommand(const Arguments& arguments, Console& console) {
    const FileSet files = exampleFiles();
    TRY(exportFolder(arguments.out, files, arguments.overwrite()));
    for (const auto& file : files) {
        const std::string path = std::filesystem::path(arguments.out) / file.first;
        console.say(path);
        console.json()["files"].push_back(path);
    }
    return {};
}

}  // namespace softsensor::cli
