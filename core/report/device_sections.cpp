#include "report/device_sections.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "report/hardware_figures.h"
#include "report/model_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

/// More are charted by shape and precision, a device at a time.
constexpr std::size_t kMostBuildsPerChart = 8;
constexpr std::size_t kMostBarsPerChart = 54;

/// One circuit of one network, on each device that it was built for.
struct Twins {
    std::string category;
    std::string precision;
    std::string name;
    std::map<std::string, const BuildRecord*> byDevice;

    const BuildRecord* on(const std::string& device) const {
        return byDevice.contains(device) ? byDevice.at(device) : nullptr;
    }
};

std::vector<BuildRecord> synthesised(std::vector<BuildRecord> builds) {
    std::erase_if(builds, [](const BuildRecord& build) { return !build.synthesis; });
    return builds;
}

std::vector<std::string> devicesIn(const std::vector<BuildRecord>& builds) {
    std::vector<std::string> devices;
    for (const BuildRecord& build : builds) {
        if (std::ranges::count(devices, build.deviceName) == 0) {
            devices.push_back(build.deviceName);
        }
    }
    return devices;
}

/// The categories are shapes, if those and the precisions tell all apart.
std::vector<Twins> twinsOf(const ProjectContents& contents, const std::vector<BuildRecord>& builds) {
    std::map<std::tuple<ModelId, int, std::string>, Twins> found;
    for (const BuildRecord& build : builds) {
        const ModelRecord& model = *contents.model(build.target.model);
        CircuitOptions options = build.target.options;
        options.board.reset();  // A board belongs to one device.
        found
            .try_emplace(
                {model.id, build.target.fold, circuitName(options)},
                Twins{shapeName(model.spec), precisionName(model.spec), modelName(model) + ", " + circuitName(options)})
            .first->second.byDevice[build.deviceName] = &build;
    }
    std::vector<Twins> all;
    std::set<std::pair<std::string, std::string>> places;
    for (const auto& entry : found) {
        all.push_back(entry.second);
        places.emplace(entry.second.category, entry.second.precision);
    }
    if (places.size() < all.size()) {
        for (Twins& twins : all) {
            twins.category = twins.name;
            twins.precision = "";
        }
    }
    return all;
}

using BarOf = std::function<std::optional<LabelledValue>(const Twins&)>;

/// Each chart of a row has the same categories. Many bars take several rows.
void addBarRows(DocumentBlocks& blocks, const std::vector<Twins>& all,
                const std::vector<std::pair<BarChart, BarOf>>& charts) {
    for (std::size_t first = 0; first < all.size(); first += kMostBarsPerChart) {
        FigureRow row;
        for (auto [chart, barOf] : charts) {
            for (const Twins& twins : std::span(all).subspan(first, std::min(kMostBarsPerChart, all.size() - first))) {
                placeBar(chart, twins.category, twins.precision, barOf(twins));
            }
            row.figures.emplace_back(std::move(chart));
        }
        blocks.emplace_back(std::move(row));
    }
}

void addResourceBars(DocumentBlocks& blocks, const ProjectContents& contents, std::vector<BuildRecord> builds,
                     const std::string& device) {
    std::erase_if(builds, [&](const BuildRecord& build) { return build.deviceName != device; });
    std::set<std::string> origins;
    for (const BuildRecord& build : builds) {
        origins.insert(nameOf(build.synthesis->resourceOrigin));
    }
    std::vector<std::pair<BarChart, BarOf>> charts;
    for (const Resource resource : kChartedResources) {
        const std::optional<ResourceUse> any = builds.front().use(resource);
        charts.emplace_back(
            BarChart{.title = nameOf(resource),
                     .valueLabel = "Number of " + nameOf(resource),
                     .limit = any ? std::optional(any->available) : std::nullopt,
                     .limitName = "Capacity"},
            [=](const Twins& twins) -> std::optional<LabelledValue> {
                const std::optional<ResourceUse> use = twins.on(device)->use(resource);
                return use ? std::optional(LabelledValue{use->used, fmt::format("{:.0f} %", use->percent())})
                           : std::nullopt;
            });
    }
    blocks.emplace_back(Heading{fmt::format("Resources on the {}, {}", device, fmt::join(origins, " or "))});
    addBarRows(blocks, twinsOf(contents, builds), charts);
}

std::optional<double> energyOn(const Twins& twins, const std::string& device) {
    return twins.on(device) != nullptr ? costOf(*twins.on(device), Cost::Energy) : std::nullopt;
}

/// As Table 4 of Ling et al., with up to two devices side by side.
TextTable powerTable(const std::vector<Twins>& all, std::span<const std::string> devices) {
    TextTable table{.headers = {{"Circuit"}}};
    for (const std::string& device : devices) {
        for (const char* title : {"µs", "static mW", "dynamic mW", "total mW", "µJ"}) {
            table.headers.push_back({device + " " + title});
        }
    }
    for (const Twins& twins : all) {
        std::vector<TableCell>& cells = table.rows.emplace_back(TableRow{{{twins.name}}}).cells;
        for (const std::string& device : devices) {
            const BuildRecord* const build = twins.on(device);
            if (build == nullptr || !costOf(*build, Cost::Power)) {
                cells.resize(cells.size() + 5, numberCell(std::nullopt));
                continue;
            }
            const PowerEstimate& power = *build->synthesis->power;
            cells.insert(cells.end(), {costCell(*build, Cost::Latency), numberCell(power.staticMw, 3),
                                       numberCell(power.dynamicMw, 3), costCell(*build, Cost::Power),
                                       costCell(*build, Cost::Energy)});
        }
    }
    return table;
}

void addEnergyRatio(DocumentBlocks& blocks, std::vector<Twins> all, const std::string& base, const std::string& other) {
    std::erase_if(all, [&](const Twins& twins) { return !energyOn(twins, base) || !energyOn(twins, other); });
    if (all.empty()) {
        return;
    }
    const auto ratioOf = [=](const Twins& twins) { return *energyOn(twins, other) / *energyOn(twins, base); };
    const auto [least, most] = std::ranges::minmax(all, {}, ratioOf);
    const std::string range =
        formatNumber(ratioOf(least), 3) + (all.size() > 1 ? " to " + formatNumber(ratioOf(most), 3) : "");
    const std::string sentence = fmt::format(
        "For the same network, the {} takes an estimated {} times the energy of the {}.", other, range, base);
    if (all.size() == 1) {
        blocks.emplace_back(Paragraph{sentence});
        return;
    }
    const auto energyChart = [](const std::string& device) {
        return std::pair(
            BarChart{.title = device, .valueLabel = "Energy, estimated (µJ)"}, BarOf([=](const Twins& twins) {
                return LabelledValue{*energyOn(twins, device), costCell(*twins.on(device), Cost::Energy).text};
            }));
    };
    blocks.emplace_back(Heading{"Energy per inference"});
    blocks.emplace_back(Paragraph{sentence, true});
    const std::pair<BarChart, BarOf> ratios{
        {.title = "Ratio between the FPGAs", .valueLabel = fmt::format("{} over {} (times)", other, base)},
        [=](const Twins& twins) {
            return LabelledValue{ratioOf(twins), formatNumber(ratioOf(twins), 3)};
        }};
    addBarRows(blocks, all,
               all.front().precision.empty() ? std::vector{ratios}
                                             : std::vector{energyChart(base), energyChart(other), ratios});
}

}  // namespace

void addResources(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset) {
    const std::vector<BuildRecord> all = buildsOf(contents, dataset.id);
    if (all.empty()) {
        return;
    }
    blocks.emplace_back(Heading{"The FPGAs compared"});
    blocks.emplace_back(Paragraph{
        "Resources come from place and route where a bitstream was made, and otherwise from synthesis. "
        "A clock marked ≤ leaves out routing. Power and energy are estimates for a circuit that never pauses.",
        true});
    blocks.emplace_back(buildTable(contents, all));
    const std::vector<BuildRecord> builds = synthesised(all);
    if (builds.size() > kMostBuildsPerChart) {
        for (const std::string& device : devicesIn(builds)) {
            addResourceBars(blocks, contents, builds, device);
        }
    } else if (!builds.empty()) {
        blocks.emplace_back(FigureRow{{resourceChart(contents, builds)}});
    }
}

void addSpeedAndEnergy(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset) {
    std::vector<BuildRecord> builds = synthesised(buildsOf(contents, dataset.id));
    std::erase_if(builds, [](const BuildRecord& build) { return !build.synthesis->fits; });
    if (builds.empty()) {
        return;
    }
    const std::vector<Twins> all = twinsOf(contents, builds);
    const std::vector<std::string> devices = devicesIn(builds);
    blocks.emplace_back(Heading{"Latency, power and energy"});
    blocks.emplace_back(
        Paragraph{"Latency is simulated, and power and energy are estimated, unless a figure says otherwise.", true});
    for (std::size_t first = 0; first < devices.size(); first += 2) {
        blocks.emplace_back(
            powerTable(all, std::span(devices).subspan(first, std::min<std::size_t>(2, devices.size() - first))));
    }
    if (builds.size() > 1 && builds.size() <= kMostBuildsPerChart) {
        blocks.emplace_back(
            FigureRow{{costChart(contents, builds, Cost::Latency), costChart(contents, builds, Cost::Power)}});
    }
    for (std::size_t other = 1; other < devices.size(); ++other) {
        addEnergyRatio(blocks, all, devices.front(), devices[other]);
    }
}

}  // namespace softsensor
