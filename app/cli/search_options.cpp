#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/search_commands.h"

namespace softsensor::cli {
namespace {

void addDevices(CLI::App& command, SearchArguments& search) {
    command.add_option("--device", search.goal.devices, "Default: all")
        ->type_name("ice40up5k|xc7s15|FILE")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addGoalOptions(CLI::App& command, SearchArguments& search) {
    Goal& goal = search.goal;
    auto* const measure = option(command, "--minimize,--minimise", goal.minimised, "Default: error");
    option(command, "--preset", search.preset, "Instead of that. Those for a cost stay within 25 % of the lowest error")
        ->excludes(measure);
    option(command, "--max-mse", goal.most(Measure::Error), "On the validation rows, for the first target");
    option(command, "--within-percent", goal.withinPercent, "Of the lowest error that is found");
    option(command, "--max-latency-us", goal.most(Measure::Latency), "Of the circuit, without its link");
    option(command, "--rate-hz", goal.rateHz, "Samples a second. It limits the latency, and makes power an average");
    option(command, "--max-power-mw", goal.most(Measure::Power), "While it computes, or on average at --rate-hz");
    option(command, "--max-energy-uj", goal.most(Measure::Energy), "Per inference");
    option(command, "--max-luts", goal.most(Measure::Area), "Logic cells on the iCE40");
    option(command, "--max-price-eur", goal.most(Measure::Price), "Of the chip");
    addDevices(command, search);
    option(command, "--board", goal.board, "A board's id, or its YAML file");
    option(command, "--minutes", goal.minutes, "For each data set, building included (default: 3)");
}

/// Any of these starts from a grid of one 8-bit 4x10.
void addGridOptions(CLI::App& command, SearchArguments& search) {
    const auto grid = [&search]() -> Grid& {
        return search.space ? *search.space : search.space.emplace(Grid{.bits = {8}});
    };
    addShapeOptions(command, grid);
    const auto storeBits = [grid](const std::string& text) {
        grid().bits = valueOrThrow("--bits", parseIntegerList(text));
    };
    command
        .add_option_function<std::string>("--bits", storeBits,
                                          "Default: 8. With this or a shape, only that grid's models count")
        ->type_name("N,N");
    const auto storeHistory = [grid](const std::string& text) {
        grid().training.history = valueOrThrow("--history", parseName<HistoryMode>(text));
    };
    command.add_option_function<std::string>("--history", storeHistory, "")->type_name(placeholderOf<HistoryMode>());
}

}  // namespace

void addSearchCommands(CommandLine& line) {
    SearchArguments& search = line.arguments().search;
    CLI::App& explore = line.onDataset("explore", "Find the best design for a goal, and verify it", exploreCommand);
    addGoalOptions(explore, search);
    addGridOptions(explore, search);
    option(explore, "--seed", search.seed, "Default: 1");
    option(explore, "--threads", line.arguments().threads, "Default: all cores")
        ->check(CLI::Range(1, 1024).description(""));

    CLI::App& estimate = line.onDataset("estimate", "Cost models at once, without training or tools", estimateCommand);
    addGridOptions(estimate, search);
    addDevices(estimate, search);
    addCircuitSettings(estimate, line.arguments().circuit);

    CLI::App& compare = line.onProject("compare", "Set models, data sets and devices side by side", compareCommand);
    compare.add_option("--dataset", search.datasets, "May be repeated (default: all)")
        ->type_name("NAME")
        ->allow_extra_args(false);
    option(compare, "--model", search.models, "Ids (default: all)");
    addDevices(compare, search);
    option(compare, "--topic", search.topic, "Which tables (default: side-by-side)");
    line.addOutput(compare, "Where to write the tables too", "FILE.csv");

    line.addOutput(line.onProject("report", "Write the comparison as a PDF or a CSV", reportCommand), "Where to write",
                   "FILE.pdf|FILE.csv")
        ->required();
}

}  // namespace softsensor::cli
