#include "report/search_figures.h"

#include <cmath>

#include <fmt/format.h>

#include "report/hardware_figures.h"
#include "report/model_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

struct MeasureWords {
    const char* noun;  // With its article.
    const char* unit;
    const char* best;
};

MeasureWords wordsFor(Measure measure, const Goal& goal) {
    if (measure == Measure::Power && goal.rateHz) {
        return {"an average power", "mW", "the least average power"};
    }
    constexpr std::array<MeasureWords, kMeasures.size()> kWords{{{"a validation MSE", "", "the lowest error"},
                                                                 {"a latency", "µs", "the shortest latency"},
                                                                 {"an energy per inference", "µJ", "the least energy"},
                                                                 {"an area", "LUTs", "the smallest area"},
                                                                 {"a power", "mW", "the least power"},
                                                                 {"a price", "€", "the cheapest chip"}}};
    return kWords.at(static_cast<std::size_t>(measure));
}

/// So that a limit which is typed as it is shown admits the design.
double roundedUp(double value) {
    const double step = std::min(1.0, std::pow(10, std::floor(std::log10(value)) - 2));
    return std::ceil(value / step) * step;
}

std::string valueOf(const RatedDesign& design, Measure measure, const Goal& goal) {
    if (measure == Measure::Error) {
        return "a validation MSE of " + formatNumber(design.validationMse);
    }
    if (measure == Measure::Price) {
        return fmt::format("{:.2f} €", design.measured(measure, goal));
    }
    const std::string value = withUnit(formatNumber(design.measured(measure, goal), 3), wordsFor(measure, goal).unit);
    const Origin latencyOrigin = design.build ? Origin::Simulated : Origin::Estimated;
    return value + ", " +
           nameOf(measure == Measure::Latency ? latencyOrigin
                  : measure == Measure::Area  ? design.areaOrigin
                                              : design.powerOrigin);
}

std::string designName(const RatedDesign& design, const ProjectContents& contents) {
    const BuildTarget& target = design.circuit.target;
    return fmt::format("model {} on the {} ({})", modelName(*contents.model(target.model)), design.circuit.deviceName,
                       circuitName(target.options));
}

std::string whyChosen(const Verdict& verdict, const ProjectContents& contents) {
    const Goal& goal = verdict.goal();
    const RatedDesign& chosen = *verdict.chosen();
    const auto admitted = std::ranges::count_if(verdict.designs, &RatedDesign::meetsGoal);
    const std::string among = verdict.challengers().empty()
                                  ? fmt::format("of the {} that the limits admit", counted(admitted, "design"))
                                  : "of the verified designs within the limits";
    const Measure other = goal.minimised == Measure::Error ? goal.axis() : Measure::Error;
    return fmt::format("Build {}: {}, it has {} ({}), at {}.", designName(chosen, contents), among,
                       wordsFor(goal.minimised, goal).best, valueOf(chosen, goal.minimised, goal),
                       valueOf(chosen, other, goal));
}

std::string whatToRelax(const Verdict& verdict) {
    const Goal& goal = verdict.goal();
    std::vector<std::string> alternatives;
    for (const Relaxation& relaxation : verdict.relaxations) {
        std::vector<std::string> changes;
        for (const auto& [measure, value] : relaxation) {
            const MeasureWords words = wordsFor(measure, goal);
            const bool isOfRate = measure == Measure::Latency && goal.rateHz && value > 1e6 / *goal.rateHz;
            changes.push_back(fmt::format(
                "{} of {} ({} % more{})", words.noun, withUnit(fmt::format("{:g}", roundedUp(value)), words.unit),
                formatNumber(100 * (roundedUp(value) / *goal.limit(measure) - 1), 2),
                isOfRate
                    ? fmt::format(", for up to {} samples a second", formatCount(std::llround(1e6 / roundedUp(value))))
                    : ""));
        }
        alternatives.push_back(listed(changes));
    }
    if (alternatives.empty()) {
        return "No design that was found fits the device. Choose a larger one, or use fewer inputs.";
    }
    return fmt::format("No design that was found meets the limits. By the estimates, one would if you allowed {}.",
                       fmt::join(alternatives, ", or "));
}

const BuildRecord& buildOf(const RatedDesign& design, const ProjectContents& contents) {
    return *std::ranges::find(contents.builds, *design.build, &BuildRecord::id);
}

void addPoint(Series& series, const RatedDesign& design, Measure axis, const Goal& goal) {
    series.x.push_back(design.measured(axis, goal));
    series.y.push_back(design.error);
    series.models.push_back(design.circuit.target.model);
}

}  // namespace

std::string labelOf(Measure cost, const Goal& goal) {
    if (cost == Measure::Power && goal.rateHz) {
        return fmt::format("Average power at {:g} Hz (mW)", *goal.rateHz);
    }
    constexpr std::array kLabels{"Validation MSE", "Latency (µs)", "Energy per inference (µJ)",
                                 "Area (LUTs)",    "Power (mW)",   "Price (€)"};
    return kLabels.at(static_cast<std::size_t>(cost));
}

std::string describeGoal(const Goal& goal) {
    std::vector<std::string> devices;
    for (const std::string& name : goal.devices) {
        devices.push_back(findDevice(name).value_or(Device{.name = name}).name);
    }
    std::vector<std::string> limits;
    for (const Measure measure : kMeasures) {
        if (const std::optional<double> most = goal.limits.at(static_cast<std::size_t>(measure))) {
            const MeasureWords words = wordsFor(measure, goal);
            limits.push_back(
                fmt::format("{} of at most {}", words.noun, withUnit(fmt::format("{:g}", *most), words.unit)));
        }
    }
    if (goal.withinPercent) {
        limits.push_back(fmt::format("an error within {:g} % of the lowest", *goal.withinPercent));
    }
    if (goal.rateHz) {
        limits.push_back(fmt::format("{:g} samples a second", *goal.rateHz));
    }
    return fmt::format("The goal is {}{}{}{}.", wordsFor(goal.minimised, goal).best,
                       devices.empty() ? "" : fmt::format(" on the {}", fmt::join(devices, " or the ")),
                       goal.board ? " for the board " + std::filesystem::path(*goal.board).stem().string() : "",
                       limits.empty() ? "" : ", with " + listed(limits));
}

std::string describeEffort(const Verdict& verdict) {
    const Exploration& search = verdict.search;
    return fmt::format("In {:.0f} s it trained {} in full, dropped {} early, reused {} and costed {}.", search.seconds,
                       counted(search.trainedModels, "model"), search.droppedModels, search.reusedModels,
                       counted(std::ssize(search.circuits), "circuit"));
}

std::string headlineOf(const Verdict& verdict, const ProjectContents& contents) {
    if (verdict.choice) {
        return whyChosen(verdict, contents);
    }
    if (!verdict.challengers().empty()) {
        return fmt::format("By the estimates the best so far is {}, but it has not been verified{}.",
                           designName(*verdict.challengers().front(), contents),
                           verdict.search.isFinished ? ": search again to build it" : " yet");
    }
    return verdict.search.isFinished ? whatToRelax(verdict) : "No design meets the limits so far.";
}

std::vector<std::string> remarksOn(const Verdict& verdict, const ProjectContents& contents) {
    const RatedDesign* const chosen = verdict.chosen();
    if (chosen == nullptr) {
        return {};
    }
    const Goal& goal = verdict.goal();
    std::vector<std::string> remarks;
    if (const std::optional<double> clock = chosen->circuit.target.options.clockMhz) {
        remarks.push_back(fmt::format("It needs a clock of {:g} MHz, which is not the board's own.", *clock));
    }
    const std::optional<double> overSpi = buildOf(*chosen, contents).synthesis->latencyOverSpiUs();
    if (overSpi && goal.rateHz && *overSpi > 1e6 / *goal.rateHz) {
        remarks.push_back(
            fmt::format("A {:g} MHz SPI link carries only an estimated {} samples a second. Use a faster one, or the "
                        "stream interface.",
                        usualSpiMhz(chosen->circuit.cost.clockMhz), formatCount(std::llround(1e6 / *overSpi))));
    }
    if (chosen->testMse > goal.limit(Measure::Error).value_or(HUGE_VAL)) {
        remarks.push_back(fmt::format("The limit holds on the validation rows. On the test rows, the MSE is {}.",
                                      formatNumber(chosen->testMse)));
    }
    if (const std::vector<const RatedDesign*> better = verdict.challengers();
        verdict.search.isFinished && !better.empty()) {
        remarks.push_back(
            fmt::format("It has not built {}, which may be better ({}). Build it, or search for more minutes.",
                        designName(*better.front(), contents), valueOf(*better.front(), goal.minimised, goal)));
    }
    return remarks;
}

std::vector<KeyFigure> choiceFigures(const Verdict& verdict, const ProjectContents& contents) {
    const RatedDesign* const chosen = verdict.chosen();
    if (chosen == nullptr) {
        return {};
    }
    const BuildRecord& build = buildOf(*chosen, contents);
    const CircuitCost& cost = chosen->circuit.cost;
    std::vector<KeyFigure> figures = buildFigures(build);
    figures.resize(3);  // Latency, power and energy.
    if (const std::optional<double> rate = verdict.goal().rateHz) {
        figures[1] = {fmt::format("Average power at {:g} Hz", *rate), formatNumber(cost.averageMw(*rate), 3) + " mW",
                      fmt::format("estimated; {} mW is static", formatNumber(cost.staticMw, 3))};
    }
    const std::optional<double> price = chosen->circuit.priceEur;
    figures.push_back(
        {price ? fmt::format("Area of a {:.2f} € chip", *price) : "Area",
         formatCount(std::llround(cost.luts)) + " LUTs",
         fmt::format("{:.0f} %, {}", build.use(Resource::Luts).value_or(ResourceUse{.available = 1}).percent(),
                     nameOf(build.synthesis->resourceOrigin))});
    return figures;
}

XyChart frontChart(const Verdict& verdict, const ProjectContents& contents, Measure axis) {
    const Goal& goal = verdict.goal();
    const DatasetInfo& info = contents.dataset(verdict.search.dataset)->info;
    Series crowd{.name = "Other designs", .style = SeriesStyle::Crowd};
    Series front{.name = "Front", .style = SeriesStyle::Steps};
    Series built{.name = "Built", .style = SeriesStyle::Landmarks};
    Series choice{.name = "Recommended", .style = SeriesStyle::Landmarks};
    Series untried{.name = "May be better", .style = SeriesStyle::Points};
    for (const RatedDesign* const design : verdict.choice ? verdict.challengers() : std::vector<const RatedDesign*>()) {
        addPoint(untried, *design, axis, goal);
    }
    for (const std::size_t index : frontAlong(verdict, axis)) {
        addPoint(front, verdict.designs[index], axis, goal);
    }
    for (const RatedDesign& design : verdict.designs) {
        if (design.error <= verdict.usefulError) {
            addPoint(&design == verdict.chosen() ? choice : design.build ? built : crowd, design, axis, goal);
        }
    }
    XyChart chart{
        .title = "Designs, estimated unless built",
        .xLabel = labelOf(axis, goal),
        .yLabel = info.targets.size() > 1 ? "Validation MSE, all targets scaled alike"
                                          : withUnit("Validation MSE", squaredUnit(info.targets.front())),
        .logY = true,
        .series = {std::move(crowd), std::move(front), std::move(choice), std::move(built), std::move(untried)},
        .logX = true};
    for (Series& series : chart.series) {
        series.name = series.x.empty() ? "" : series.name;
    }
    if (const std::optional<double> most = goal.limit(axis)) {
        chart.xLimit = {"Limit", *most};
    }
    if (std::isfinite(verdict.errorLimit)) {
        chart.yLimit = {"Limit", verdict.errorLimit};
    }
    return chart;
}

TextTable frontTable(const Verdict& verdict, const ProjectContents& contents, Measure axis) {
    const Goal& goal = verdict.goal();
    TextTable table{.headers = {{"Model"},
                                {"Device"},
                                {"Circuit"},
                                {"Figures", "Estimated by the cost model, or from simulation and synthesis."},
                                {"Validation MSE", "The mean over the folds. The search goes by this."},
                                {"Test MSE", "On rows that influenced nothing."},
                                {"Latency µs"},
                                {"Energy µJ, estimated", "Per inference."},
                                {goal.rateHz ? "Average mW, estimated" : "Power mW, estimated",
                                 goal.rateHz ? "At your sample rate." : "While the circuit computes without a pause."},
                                {"LUTs"}}};
    for (const std::size_t index : frontAlong(verdict, axis)) {
        const RatedDesign& design = verdict.designs[index];
        const Circuit& circuit = design.circuit;
        table.rows.push_back(
            {.cells = {{modelName(*contents.model(circuit.target.model))},
                       {circuit.deviceName},
                       {circuitName(circuit.target.options)},
                       {nameOf(design.areaOrigin)},
                       numberCell(design.validationMse),
                       numberCell(design.testMse),
                       numberCell(circuit.cost.latencyUs(), 3),
                       withOrigin(numberCell(circuit.cost.energyUj(), 3), design.powerOrigin, Origin::Estimated),
                       withOrigin(numberCell(circuit.measured(Measure::Power, goal), 3), design.powerOrigin,
                                  Origin::Estimated),
                       countCell(std::llround(circuit.cost.luts))},
             .emphasis = &design == verdict.chosen() ? Emphasis::Best
                         : design.meetsGoal          ? Emphasis::Normal
                                                     : Emphasis::Baseline,
             .id = circuit.target.model});
    }
    return table;
}

}  // namespace softsensor
