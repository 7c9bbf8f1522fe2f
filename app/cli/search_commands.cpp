#include "cli/search_commands.h"

#include <regex>

#include <fmt/format.h>

#include "base/files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "hdl/planner.h"
#include "report/csv_export.h"
#include "report/data_figures.h"
#include "report/figure_tables.h"
#include "report/search_figures.h"
#include "workflow/estimating.h"
#include "workflow/exploring.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

using Json = nlohmann::ordered_json;

Json costJson(const CircuitCost& cost) {
    return {{"cycles", cost.cycles},
            {"clock_mhz", cost.clockMhz},
            {"latency_us", cost.latencyUs()},
            {"energy_uj", cost.energyUj()},
            {"power_mw", cost.powerMw()},
            {"luts", cost.luts},
            {"dsps", cost.dsps},
            {"ram_blocks", cost.ramBlocks}};
}

Json designJson(const RatedDesign& design, const Goal& goal) {
    const BuildTarget& target = design.circuit.target;
    const std::optional<Multipliers> multipliers = target.options.multipliers;
    Json json{{"id", target.model},
              {"fold", target.fold},
              {"device", target.device},
              {"architecture", nameOf(target.options.architecture)},
              {"lanes", orNull(target.options.lanes)},
              {"multipliers", multipliers ? Json(nameOf(*multipliers)) : Json()},
              {"val_mse", design.validationMse},
              {"test_mse", design.testMse}};
    json.update(costJson(design.circuit.cost));
    json.update({{"average_power_mw", goal.rateHz ? Json(design.circuit.cost.averageMw(*goal.rateHz)) : Json()},
                 {"price_eur", orNull(design.circuit.priceEur)},
                 {"verified", design.build.has_value()},
                 {"meets_limits", design.meetsGoal}});
    return json;
}

Json verdictJson(const Verdict& verdict, const ProjectContents& contents) {
    Json json{{"dataset", contents.dataset(verdict.search.dataset)->info.name},
              {"front", Json::array()},
              {"choice", verdict.choice ? designJson(*verdict.chosen(), verdict.goal()) : Json()},
              {"why", headlineOf(verdict, contents)},
              {"remarks", remarksOn(verdict, contents)},
              {"relax", Json::array()},
              {"trained", verdict.search.trainedModels},
              {"dropped", verdict.search.droppedModels},
              {"reused", verdict.search.reusedModels},
              {"seconds", verdict.search.seconds}};
    for (const std::size_t index : verdict.front) {
        json["front"].push_back(designJson(verdict.designs[index], verdict.goal()));
    }
    for (const Relaxation& relaxation : verdict.relaxations) {
        Json& limits = json["relax"].emplace_back();
        for (const auto& [measure, value] : relaxation) {
            limits[nameOf(measure)] = value;
        }
    }
    return json;
}

/// So that the command can be pasted into a shell.
std::string shellWord(const std::string& text) {
    const bool isPlain = std::regex_match(text, std::regex("[-+./0-9A-Z_a-z]+"));
    return isPlain ? text : "'" + std::regex_replace(text, std::regex("'"), R"('\'')") + "'";
}

std::string synthCommandFor(const BuildTarget& target, const std::string& project) {
    const CircuitOptions& options = target.options;
    return fmt::format("softsensor synth {} --model {} --device {} --architecture {}{}{}{}{}", shellWord(project),
                       target.model, shellWord(target.device), nameOf(options.architecture),
                       options.lanes ? fmt::format(" --lanes {}", *options.lanes) : "",
                       options.multipliers ? " --multipliers " + nameOf(*options.multipliers) : "",
                       options.clockMhz ? fmt::format(" --clock-mhz {}", *options.clockMhz) : "",
                       options.board ? " --board " + shellWord(*options.board) : "");
}

void showVerdict(const Verdict& verdict, const ProjectContents& contents, const Arguments& arguments,
                 Console& console) {
    console.say(fmt::format("{}\n{} {}\n", datasetTitle(contents.dataset(verdict.search.dataset)->info),
                            describeGoal(verdict.goal()), describeEffort(verdict)));
    console.show(frontTable(verdict, contents, verdict.goal().axis()));
    if (const RatedDesign* const chosen = verdict.chosen()) {
        console.say("\n" + headlineOf(verdict, contents));
        for (const KeyFigure& figure : choiceFigures(verdict, contents)) {
            console.say(fmt::format("  {}: {} ({})", figure.label, figure.value, figure.detail));
        }
        std::ranges::for_each(remarksOn(verdict, contents), [&](const std::string& remark) { console.say(remark); });
        console.say("To write its files: " + synthCommandFor(chosen->circuit.target, arguments.project));
    }
}

Result<std::vector<DatasetId>> chosenDatasets(const ProjectContents& contents, const Arguments& arguments) {
    if (const std::optional<DatasetId> only = TRY(chosenDataset(contents, arguments))) {
        return std::vector{*only};
    }
    std::vector<DatasetId> all;
    std::ranges::transform(contents.datasets, std::back_inserter(all), &DatasetRecord::id);
    return all.empty() ? failAt({arguments.project}, "the project has no data", "Add a data set first.")
                       : Result<std::vector<DatasetId>>(all);
}

Result<Selection> selectionOf(const ProjectContents& contents, const SearchArguments& search) {
    Selection selection;
    const auto add = [](auto& chosen, const auto& value) { (chosen ? *chosen : chosen.emplace()).insert(value); };
    for (const std::string& name : search.datasets) {
        add(selection.datasets, TRY(findDataset(contents, name)));
    }
    for (const int id : search.models) {
        add(selection.models, TRY(findModel(contents, std::to_string(id), std::nullopt)));
    }
    for (const std::string& device : search.goal.devices) {
        add(selection.devices, TRY(findDevice(device)).name);
    }
    return selection;
}

Json tableJson(const TextTable& table) {
    Json rows = Json::array();
    for (const TableRow& row : table.rows) {
        Json& object = rows.emplace_back();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const TableCell& cell = row.cells[column];
            object[table.headers[column].text] = cell.number && !cell.isQualified ? Json(*cell.number)
                                                 : cell.text == "–"               ? Json()
                                                                                  : Json(cell.text);
        }
    }
    return rows;
}

}  // namespace

Result<void> exploreCommand(const Arguments& arguments, Console& console) {
    const SearchArguments& search = arguments.search;
    SearchRequest request{.goal = search.preset ? withPreset(search.goal, *search.preset) : search.goal,
                          .seed = search.seed,
                          .threads = arguments.threads};
    if (std::optional<Grid> space = search.space) {
        space->training.seed = search.seed;
        request.space = TRY(expandGrid(*space));
    }
    Project project = TRY(Project::open(arguments.project));
    const Toolbox tools = TRY(loadToolbox());
    const ProjectContents before = TRY(project.contents());
    Result<void> outcome;
    Json searches = Json::array();
    std::vector<DatasetId> datasets = TRY(chosenDatasets(before, arguments));
    const auto hasImages = [&](DatasetId id) { return before.dataset(id)->info.image.has_value(); };
    if (!std::ranges::all_of(datasets, hasImages)) {
        std::erase_if(datasets, hasImages);
    }
    for (const DatasetId dataset : datasets) {
        request.dataset = dataset;
        const Verdict verdict = TRY(explore(
            project, request, tools, [] {}, console.job()));
        const ProjectContents contents = TRY(project.contents());
        showVerdict(verdict, contents, arguments, console);
        searches.push_back(verdictJson(verdict, contents));
        if (!verdict.choice) {
            outcome = failAt({contents.dataset(dataset)->info.name}, "there is no design to recommend",
                             headlineOf(verdict, contents));
        }
    }
    console.json() = searches.front();
    if (searches.size() > 1) {
        console.json()["datasets"] = searches;
    }
    return outcome;
}

Result<void> estimateCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    const ProjectContents contents = TRY(project.contents());
    const CircuitOptions& circuit = arguments.circuit;
    TRY(validate(circuit));
    HardwarePlan plan{.architectures = {circuit.architecture},
                      .lanes = circuit.lanes,
                      .deadlineUs = circuit.deadlineUs,
                      .board = circuit.board,
                      .multipliers = circuit.multipliers,
                      .clockMhz = circuit.clockMhz};
    plan.devices = arguments.search.goal.devices.empty() ? plan.devices : arguments.search.goal.devices;
    const std::vector<ModelSpec> specs = TRY(expandGrid(arguments.search.space.value_or(Grid{.bits = {8}})));
    console.json()["estimates"] = Json::array();
    for (const DatasetId dataset : TRY(chosenDatasets(contents, arguments))) {
        console.say(datasetTitle(contents.dataset(dataset)->info));
        for (const ModelSpec& spec : specs) {
            const Forecast forecast = TRY(forecastSpec(contents, dataset, spec, plan));
            console.say(fmt::format("{}\n  {}", forecast.subject, fmt::join(describeForecast(forecast), "\n  ")));
            for (const CircuitForecast& each : forecast.circuits) {
                Json json{{"dataset", contents.dataset(dataset)->info.name},
                          {"hidden", spec.hidden},
                          {"bits", spec.bits},
                          {"circuit", each.name},
                          {"origin", nameOf(Origin::Estimated)},
                          {"fits", each.cost.has_value()}};
                json.update(each.cost ? costJson(*each.cost) : Json::object());
                console.json()["estimates"].push_back(json);
            }
        }
    }
    return {};
}

Result<void> compareCommand(const Arguments& arguments, Console& console) {
    const Project project = TRY(Project::open(arguments.project));
    const ProjectContents contents = TRY(project.contents());
    const Selection selection = TRY(selectionOf(contents, arguments.search));
    std::string csv;
    console.json()["tables"] = Json::array();
    for (const DocumentBlock& block : TRY(compare(project, contents, selection, arguments.search.topic))) {
        if (const auto* const heading = std::get_if<Heading>(&block)) {
            console.say("\n" + heading->text);
        } else if (const auto* const paragraph = std::get_if<Paragraph>(&block)) {
            console.say(paragraph->text);
        }
        for (const TextTable& table : tablesOf(block)) {
            console.show(table);
            console.json()["tables"].push_back(tableJson(table));
            csv += (csv.empty() ? "" : "\n") + tableCsv(table);
        }
    }
    if (csv.empty()) {
        return fail("the selection has no table on this topic", arguments.search.topic == Topic::Data
                                                                    ? "Its plots are in the window and in the report."
                                                                    : whatItNeeds(arguments.search.topic));
    }
    if (!arguments.out.empty()) {
        const std::string header = csv.substr(0, csv.find('\n'));
        TRY(guardFile(arguments.out, arguments.overwrite(),
                      [&](std::string_view text) { return text.starts_with(header); }));
        return writeFile(arguments.out, csv);
    }
    return {};
}

}  // namespace softsensor::cli
