#include "report/csv_export.h"

#include <algorithm>

#include <fmt/format.h>

#include "data/csv_writer.h"
#include "report/data_figures.h"
#include "report/hardware_figures.h"
#include "report/model_figures.h"

namespace softsensor {
namespace {

/// One row, each cell with its column's name, so that the header cannot drift from the values.
class NamedCells {
public:
    void text(const char* name, const std::string& value) { add(name, {value}); }
    void number(const char* name, std::optional<double> value) { add(name, {"", value}); }

    void appendTo(TextTable& table) && {
        table.headers = std::move(headers_);
        table.rows.push_back(std::move(row_));
    }

private:
    void add(const char* name, TableCell cell) {
        headers_.push_back({name});
        row_.cells.push_back(std::move(cell));
    }

    std::vector<TableHeader> headers_;
    TableRow row_;
};

template <typename T>
std::optional<double> onlyIf(bool known, const T& value) {
    return known ? std::optional<double>(value) : std::nullopt;
}

void addModel(NamedCells& cells, const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    const std::optional<Scores> scores = info.image ? std::nullopt : model.scores();
    const ErrorMetrics test = scores ? scores->test.at(target) : ErrorMetrics{};
    const Baselines baselines = info.meanBaselines(model.foldCount);
    cells.text("dataset", datasetTitle(info));
    cells.text("target", info.image ? "Class" : info.targets[target].name);
    cells.number("model", static_cast<double>(model.id));
    cells.number("layers", model.spec.paperLayerCount());
    cells.text("hidden", fmt::format("{}", fmt::join(model.spec.hidden, " ")));
    cells.number("bits", model.spec.bits);
    cells.text("settings", describeSettings(model.spec));
    cells.number("folds", static_cast<double>(model.folds.size()));
    cells.number("val_mse", scores ? std::optional(scores->validation.at(target).mse) : std::nullopt);
    cells.number("test_mse", onlyIf(scores.has_value(), test.mse));
    cells.number("test_rmse", onlyIf(scores.has_value(), test.rmse()));
    cells.number("test_mae", onlyIf(scores.has_value(), test.mae));
    cells.number("test_mape", test.mapePercent);
    cells.number("test_r2", test.r2);
    cells.number("test_worst", onlyIf(scores.has_value(), test.worst));
    cells.number("linear_test_mse", onlyIf(!info.image, baselines.linear.test.at(target).mse));
    cells.number("mean_test_mse", onlyIf(!info.image, baselines.mean.test.at(target).mse));
}

/// An empty record gives empty cells.
void addBuild(NamedCells& cells, const BuildRecord& build, const ModelRecord& model, std::size_t target) {
    const bool exists = build.id != 0;
    const Synthesis synthesis = build.synthesis.value_or(Synthesis{});
    const PowerEstimate power = synthesis.power.value_or(PowerEstimate{});
    const bool hasPower = synthesis.fits && synthesis.power;
    const Verification* const rtl = build.verificationAt(VerificationLevel::Rtl);
    const auto originIf = [](bool known, Origin origin) { return known ? nameOf(origin) : ""; };
    const auto addResource = [&](const char* name, const char* shareName, Resource resource) {
        const std::optional<ResourceUse> use = build.use(resource);
        cells.number(name, use ? std::optional(use->used) : std::nullopt);
        cells.number(shareName, use ? std::optional(use->percent()) : std::nullopt);
    };
    cells.text("device", build.deviceName);
    cells.text("circuit", exists ? circuitName(build.target.options) : "");
    cells.number("fold", onlyIf(exists, build.target.fold));
    cells.number("fold_test_mse", exists && !model.scores()->accuracy
                                      ? std::optional(model.fold(build.target.fold)->scores.test.at(target).mse)
                                      : std::nullopt);
    cells.text("state", exists ? buildState(build) : "");
    cells.number("vectors", rtl != nullptr ? std::optional<double>(rtl->vectors) : std::nullopt);
    cells.number("mismatches", rtl != nullptr ? std::optional<double>(rtl->mismatches) : std::nullopt);
    addResource("luts", "luts_percent", Resource::Luts);
    addResource("dsps", "dsps_percent", Resource::Dsps);
    addResource("ram_blocks", "ram_blocks_percent", Resource::RamBlocks);
    cells.text("resources_origin", originIf(build.synthesis.has_value(), synthesis.resourceOrigin));
    cells.number("clock_mhz", onlyIf(build.synthesis.has_value(), synthesis.clockMhz));
    cells.number("fmax_mhz", synthesis.fmaxMhz);
    cells.text("fmax_origin", originIf(synthesis.fmaxMhz.has_value(), synthesis.fmaxOrigin));
    cells.number("cycles", synthesis.fits ? synthesis.cycles : build.simulatedCycles());
    cells.number("latency_us", onlyIf(synthesis.fits, synthesis.latencyUs()));
    cells.text("latency_origin", originIf(synthesis.fits || build.simulatedCycles(),
                                          synthesis.fits ? synthesis.cyclesOrigin : Origin::Simulated));
    cells.number("power_mw", onlyIf(hasPower, power.totalMw()));
    cells.number("power_low_mw", onlyIf(hasPower, power.lowestMw));
    cells.number("power_high_mw", onlyIf(hasPower, power.highestMw));
    cells.number("energy_uj", hasPower ? synthesis.energyUj() : std::nullopt);
    cells.text("power_origin", originIf(hasPower, synthesis.powerOrigin));
}

}  // namespace

std::string comparisonCsv(const ProjectContents& contents) {
    TextTable table;
    for (const ModelRecord& model : contents.models) {
        const DatasetInfo& info = contents.dataset(model.dataset)->info;
        std::vector<BuildRecord> builds;
        std::ranges::copy_if(contents.builds, std::back_inserter(builds),
                             [&](const BuildRecord& build) { return build.target.model == model.id; });
        builds.resize(std::max<std::size_t>(builds.size(), 1));
        for (std::size_t target = 0; target < info.scoredTargets(); ++target) {
            for (const BuildRecord& build : builds) {
                NamedCells cells;
                addModel(cells, model, info, target);
                addBuild(cells, build, model, target);
                const std::optional<Accuracy> accuracy = model.scores().value_or(Scores{}).accuracy;
                cells.number("val_accuracy", accuracy ? std::optional(accuracy->validation) : std::nullopt);
                cells.number("test_accuracy", accuracy ? std::optional(accuracy->test) : std::nullopt);
                std::move(cells).appendTo(table);
            }
        }
    }
    return tableCsv(table);
}

std::string tableCsv(const TextTable& table) {
    std::vector<std::string> cells;
    for (const TableHeader& header : table.headers) {
        cells.push_back(csvText(header.text));
    }
    std::string text = fmt::format("{}\n", fmt::join(cells, ","));
    for (const TableRow& row : table.rows) {
        cells.clear();
        for (const TableCell& cell : row.cells) {
            cells.push_back(cell.number && !cell.isQualified ? fmt::format("{}", *cell.number) : csvText(cell.text));
        }
        text += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return text;
}

}  // namespace softsensor
