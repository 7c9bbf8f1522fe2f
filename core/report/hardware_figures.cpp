#include "report/hardware_figures.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "report/model_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

TableCell resourceCell(const std::optional<ResourceUse>& use) {
    if (!use) {
        return numberCell(std::nullopt);
    }
    return {fmt::format("{:g} ({:.0f} %)", use->used, use->percent()), use->used};
}

TableCell fmaxCell(const BuildRecord& build) {
    TableCell cell = numberCell(build.synthesis ? build.synthesis->fmaxMhz : std::nullopt, 3);
    if (cell.number && build.synthesis->fmaxOrigin == Origin::Synthesised) {
        cell.text.insert(0, "≤ ");
        cell.isQualified = true;
    }
    return cell;
}

/// So that a device has the same colour in every chart, whichever build finished first.
std::vector<BuildRecord> byDevice(std::span<const BuildRecord> builds) {
    std::vector<BuildRecord> sorted(builds.begin(), builds.end());
    std::ranges::stable_sort(
        sorted, {}, [](const BuildRecord& build) { return std::tie(build.target.device, build.target.model); });
    return sorted;
}

BarChart emptyCostChart(Cost cost) {
    constexpr std::array kTitles{"Latency, simulated", "Power, estimated", "Energy per inference, estimated"};
    constexpr std::array kUnits{"µs", "mW", "µJ"};
    return {.title = kTitles.at(static_cast<std::size_t>(cost)),
            .valueLabel = kUnits.at(static_cast<std::size_t>(cost))};
}

}  // namespace

std::vector<BuildRecord> buildsOf(const ProjectContents& contents, DatasetId dataset) {
    std::vector<BuildRecord> builds;
    std::ranges::copy_if(contents.builds, std::back_inserter(builds), [&](const BuildRecord& build) {
        return contents.model(build.target.model)->dataset == dataset;
    });
    std::ranges::stable_sort(builds, {}, [](const BuildRecord& build) {
        return std::tuple(build.target.model, build.target.options.architecture, build.target.device);
    });
    return builds;
}

std::string modelNameOf(const ProjectContents& contents, const BuildRecord& build) {
    const ModelRecord& model = *contents.model(build.target.model);
    const bool hasRival = std::ranges::any_of(contents.builds, [&](const BuildRecord& other) {
        return other.target.model == model.id && other.target.fold != build.target.fold;
    });
    return hasRival ? fmt::format("{}, fold {}", modelName(model), build.target.fold) : modelName(model);
}

TableCell withOrigin(TableCell cell, Origin origin, Origin usual) {
    if (cell.number && origin != usual) {
        cell.text += ", " + nameOf(origin);
        cell.isQualified = true;
    }
    return cell;
}

std::optional<double> costOf(const BuildRecord& build, Cost cost) {
    if (!build.synthesis || !build.synthesis->fits) {
        return std::nullopt;
    }
    const Synthesis& synthesis = *build.synthesis;
    if (cost == Cost::Power) {
        return synthesis.power ? std::optional(synthesis.power->totalMw()) : std::nullopt;
    }
    return cost == Cost::Latency ? synthesis.latencyUs() : synthesis.energyUj();
}

TableCell costCell(const BuildRecord& build, Cost cost) {
    const std::optional<double> value = costOf(build, cost);
    if (!value) {
        return numberCell(std::nullopt);
    }
    return cost == Cost::Latency ? withOrigin(numberCell(value, 3), build.synthesis->cyclesOrigin, Origin::Simulated)
                                 : withOrigin(numberCell(value, 3), build.synthesis->powerOrigin, Origin::Estimated);
}

std::string circuitName(const CircuitOptions& options) {
    return nameOf(options.architecture) + (options.multipliers ? ", " + nameOf(*options.multipliers) : "") +
           (options.lanes ? ", " + counted(*options.lanes, "lane") : "") +
           (options.deadlineUs ? fmt::format(", within {:g} µs", *options.deadlineUs) : "") +
           (options.clockMhz ? fmt::format(", {:g} MHz", *options.clockMhz) : "") +
           (options.board ? ", " + std::filesystem::path(*options.board).stem().string() : "");
}

std::string buildState(const BuildRecord& build) {
    if (build.synthesis && !build.synthesis->fits) {
        return "does not fit";
    }
    if (build.problem()) {
        return "failed";
    }
    if (!build.synthesis) {
        return "simulated";
    }
    return build.hasBitstream ? "bitstream" : "synthesised";
}

std::string outcomeOf(const BuildRecord& build) {
    if (build.problem()) {
        return fmt::format("This circuit cannot be used on the {}.", build.deviceName);
    }
    if (!build.synthesis) {
        return fmt::format("It works in simulation. Build it to see whether it fits the {}.", build.deviceName);
    }
    if (build.hasBitstream) {
        return fmt::format("Ready for the {} at {:g} MHz: the exported bitstream, {}, programs the chip.",
                           build.deviceName, build.synthesis->clockMhz, kBitstreamFile);
    }
    if (build.synthesis->fmaxOrigin == Origin::Imported) {
        return fmt::format(
            "It fits the {}, and meets {:g} MHz by the vendor's report. Program the chip with the vendor's bitstream.",
            build.deviceName, build.synthesis->clockMhz);
    }
    return fmt::format("It fits the {} by synthesis. Routing and a bitstream need the vendor's tool.",
                       build.deviceName);
}

TextTable buildTable(const ProjectContents& contents, std::span<const BuildRecord> builds) {
    TextTable table{
        .headers = {{"Model"},
                    {"Device"},
                    {"Circuit"},
                    {"State"},
                    {"LUTs", "Look-up tables, and their share of the device. From synthesis, or from place and route."},
                    {"DSPs", "Hardware multipliers."},
                    {"RAM blocks"},
                    {"Fmax MHz", "The fastest clock. With ≤ it comes from synthesis alone, and routing will lower it."},
                    {"Cycles, simulated", "From accepting a sample until its outputs are valid."},
                    {"Latency µs, simulated", "The cycles at the device's clock."},
                    {"Power mW, estimated", "While the circuit computes without a pause."},
                    {"Energy µJ, estimated", "Per inference."}}};
    for (const BuildRecord& build : builds) {
        TableRow row{.cells = {{modelNameOf(contents, build)},
                               {build.deviceName},
                               {circuitName(build.target.options)},
                               {buildState(build)}},
                     .emphasis = build.problem() ? Emphasis::Problem : Emphasis::Normal,
                     .id = build.id};
        for (const Resource resource : kChartedResources) {
            const Origin origin = build.synthesis ? build.synthesis->resourceOrigin : Origin::Synthesised;
            row.cells.push_back(withOrigin(resourceCell(build.use(resource)), origin,
                                           origin == Origin::PlacedAndRouted ? origin : Origin::Synthesised));
        }
        const std::optional<std::int64_t> cycles = build.simulatedCycles();
        row.cells.insert(row.cells.end(),
                         {fmaxCell(build), cycles ? countCell(*cycles) : numberCell(std::nullopt),
                          costCell(build, Cost::Latency), costCell(build, Cost::Power), costCell(build, Cost::Energy)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::vector<KeyFigure> buildFigures(const BuildRecord& build) {
    if (!costOf(build, Cost::Latency)) {
        return {};
    }
    const Synthesis& synthesis = *build.synthesis;
    std::vector<KeyFigure> figures{
        {fmt::format("Latency at {:g} MHz", synthesis.clockMhz), formatNumber(synthesis.latencyUs(), 3) + " µs",
         fmt::format("{}, {}", counted(synthesis.cycles, "cycle"), nameOf(synthesis.cyclesOrigin))}};
    if (const auto& power = synthesis.power) {
        const std::string origin = nameOf(synthesis.powerOrigin);
        const std::string range =
            fmt::format(", {} to {} mW", formatNumber(power->lowestMw, 2), formatNumber(power->highestMw, 2));
        const std::string confidence =
            synthesis.powerConfidence.empty() ? "" : ", " + synthesis.powerConfidence + " confidence";
        figures.push_back({"Power", formatNumber(power->totalMw(), 3) + " mW",
                           origin + (synthesis.powerOrigin == Origin::Estimated ? range : confidence)});
        figures.push_back({"Energy per inference", formatNumber(*synthesis.energyUj(), 3) + " µJ",
                           origin + (power->extrapolated ? " by extrapolation" : "")});
    }
    if (synthesis.fmaxMhz) {
        figures.push_back({"Fastest clock", fmaxCell(build).text + " MHz",
                           synthesis.fmaxOrigin == Origin::Synthesised ? "synthesised, without routing"
                                                                       : nameOf(synthesis.fmaxOrigin)});
    }
    return figures;
}

std::vector<std::string> describeBuild(const BuildRecord& build) {
    constexpr std::array kSubjects{"The VHDL", "The synthesised netlist", "The bitstream"};
    std::vector<std::string> sentences;
    if (const std::optional<Error> problem = build.problem()) {
        sentences.push_back(sentenceOf(*problem));
    }
    for (std::size_t level = 0; level < kSubjects.size(); ++level) {
        const Verification* const check = build.verificationAt(static_cast<VerificationLevel>(level));
        if (check != nullptr && check->passed()) {
            sentences.push_back(fmt::format("{} matched the model exactly in simulation, on {}.{}", kSubjects[level],
                                            counted(check->vectors, "test vector"),
                                            check->unchecked.empty() ? "" : " Not checked: " + check->unchecked + "."));
        } else if (check == nullptr && level == 0) {
            sentences.emplace_back("The VHDL has not been simulated.");
        }
    }
    if (build.synthesis && !build.problem()) {
        if (const std::optional<double> overSpi = build.synthesis->latencyOverSpiUs()) {
            sentences.push_back(fmt::format("A host on a {:g} MHz SPI link waits an estimated {} µs for each result.",
                                            usualSpiMhz(build.synthesis->clockMhz), formatNumber(*overSpi, 3)));
        }
    }
    return sentences;
}

BarChart resourceChart(const ProjectContents& contents, std::span<const BuildRecord> builds) {
    BarChart chart{.valueLabel = "Share of the device (%)", .limit = 100, .limitName = "Capacity"};
    for (const Resource resource : kChartedResources) {
        chart.categories.push_back(nameOf(resource));
    }
    const auto differIn = [&](auto property) {
        return std::ranges::any_of(
            builds, [&](const BuildRecord& build) { return property(build) != property(builds.front()); });
    };
    const auto model = [&](const BuildRecord& build) { return modelNameOf(contents, build); };
    const auto circuit = [](const BuildRecord& build) { return circuitName(build.target.options); };
    std::set<std::string> origins;
    for (const BuildRecord& build : byDevice(builds)) {
        if (!build.synthesis) {
            continue;
        }
        origins.insert(nameOf(build.synthesis->resourceOrigin));
        BarSeries series{.name = build.deviceName + (differIn(model) ? ", " + model(build) : "") +
                                 (differIn(circuit) ? ", " + circuit(build) : "")};
        for (const Resource resource : kChartedResources) {
            const std::optional<ResourceUse> use = build.use(resource);
            series.bars.push_back(
                use ? std::optional(LabelledValue{use->percent(), fmt::format("{:.0f} %", use->percent())})
                    : std::nullopt);
        }
        chart.series.push_back(std::move(series));
    }
    chart.title = origins.empty() ? "Resources" : fmt::format("Resources, {}", fmt::join(origins, " or "));
    return chart;
}

BarChart costChart(const ProjectContents& contents, std::span<const BuildRecord> builds, Cost cost) {
    BarChart chart = emptyCostChart(cost);
    for (const BuildRecord& build : byDevice(builds)) {
        if (const std::optional<double> value = costOf(build, cost)) {
            CircuitOptions options = build.target.options;
            options.board.reset();  // A board belongs to one device, and the category is for both.
            placeBar(chart, modelNameOf(contents, build) + "\n" + circuitName(options), build.deviceName,
                     LabelledValue{*value, costCell(build, cost).text});
        }
    }
    return chart;
}

}  // namespace softsensor
