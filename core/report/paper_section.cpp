#include "report/paper_section.h"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "base/yaml_reader.h"
#include "report/data_figures.h"
#include "report/hardware_figures.h"
#include "report/model_figures.h"
#include "report/wording.h"
#include "search/grid.h"
#include "search/ranking.h"

namespace softsensor {

const FileSet& publishedFiles();

namespace {

constexpr std::array kCosts{Cost::Latency, Cost::Power, Cost::Energy};

constexpr std::array kSources{"published", "its recipe", "ours"};

struct Published {
    std::optional<double> mse;
    std::optional<double> mape;
    std::map<std::string, std::vector<double>> costs;  // By device, as kCosts. Empty if it has none.
};

using Configuration = std::pair<std::vector<int>, int>;  // The hidden layers and the bits.

Configuration configurationOf(const ModelSpec& spec) {
    return {spec.hidden, spec.bits};
}

std::map<Configuration, Published> readPublished() {
    const auto& [name, text] = *publishedFiles().begin();
    std::map<Configuration, Published> all;
    for (const YamlValue& item : YamlValue::parse(name, text).value().items()) {
        Grid grid;
        item["layers"].read(grid.layers);
        item["neurons"].read(grid.neurons);
        item["bits"].read(grid.bits);
        Published& figures = all[configurationOf(expandGrid(grid).value().front())];
        item["mse"].read(figures.mse);
        item["mape"].read(figures.mape);
        for (const Device& device : builtInDevices()) {
            item[device.id].read(figures.costs[device.id]);
        }
    }
    return all;
}

/// A copy that was saved again has another hash, so this goes by the table's size and its target's spread.
bool isDs1(const DatasetInfo& info) {
    const double variance = info.meanBaselines(info.foldCount()).mean.validation.front().mse;
    return !info.synthetic && info.rowCount == 1807 && info.inputs.size() == 3 && info.targets.size() == 1 &&
           std::abs(variance / 6250 - 1) < 0.25;
}

/// For each configuration, the best by validation error.
std::map<Configuration, const ModelRecord*> modelsOf(const ProjectContents& contents, DatasetId dataset,
                                                     Recipe recipe) {
    std::map<Configuration, const ModelRecord*> models;
    for (const ModelRecord* const model : rankedModels(contents, dataset)) {
        if (isOfGrid(model->spec) && model->spec.training.recipe == recipe && model->scores()) {
            models.emplace(configurationOf(model->spec), model);
        }
    }
    return models;
}

/// How many times lower our figures are, as a geometric mean.
class Gain {
public:
    void add(std::optional<double> published, std::optional<double> ours) {
        if (published && ours && *ours > 0) {
            logarithms_ += std::log(*published / *ours);
            ++count_;
        }
    }
    KeyFigure figure(const std::string& label, const char* origin) const {
        return {label, count_ > 0 ? formatNumber(std::exp(logarithms_ / count_), 2) + " times" : "–",
                fmt::format("{}, over {}", origin, counted(count_, "pair"))};
    }

private:
    double logarithms_ = 0;
    int count_ = 0;
};

class PaperComparison {
public:
    PaperComparison(const ProjectContents& contents, DatasetId dataset, std::span<const Circuit> circuits)
        : contents_(contents),
          circuits_(circuits),
          paper_(modelsOf(contents, dataset, Recipe::Paper)),
          tuned_(modelsOf(contents, dataset, Recipe::Tuned)) {}

    TextTable errorTable() {
        TextTable table{.headers = {{"Model"}}};
        for (const char* metric : {"Test MSE", "Test MAPE %"}) {
            for (const char* source : kSources) {
                table.headers.push_back({fmt::format("{}, {}", metric, source)});
            }
        }
        for (const ModelSpec& spec : specs_) {
            const Published& published = published_[configurationOf(spec)];
            if (published.mse) {
                const auto [paperMse, paperMape] = errorsOf(paper_[configurationOf(spec)]);
                const auto [tunedMse, tunedMape] = errorsOf(tuned_[configurationOf(spec)]);
                table.rows.push_back(
                    {{nameCell(spec), numberCell(published.mse), numberCell(paperMse), numberCell(tunedMse),
                      numberCell(published.mape, 3), numberCell(paperMape, 3), numberCell(tunedMape, 3)}});
                error_.add(published.mse, tunedMse);
            }
        }
        return table;
    }

    TextTable costTable(const Device& device) {
        TextTable table{.headers = {{"Model"}}};
        for (const char* cost : {"Latency µs", "Power mW", "Energy µJ"}) {
            for (const char* source : kSources) {
                table.headers.push_back({fmt::format("{}, {}", cost, source)});
            }
        }
        for (const ModelSpec& spec : specs_) {
            if (spec.isFloat()) {
                continue;
            }
            const std::vector<double>& published = published_[configurationOf(spec)].costs[device.id];
            std::vector<TableCell>& cells = table.rows.emplace_back(TableRow{{nameCell(spec)}}).cells;
            for (std::size_t index = 0; index < kCosts.size(); ++index) {
                const std::optional<double> theirs =
                    published.empty() ? std::nullopt : std::optional(published.at(index));
                const BuildRecord* const tuned = buildOf(tuned_[configurationOf(spec)], device, Architecture::Parallel);
                cells.insert(cells.end(),
                             {{theirs ? fmt::format("{:g}", *theirs) : "–", theirs},
                              baselineCell(paper_[configurationOf(spec)], device, kCosts.at(index)),
                              tuned != nullptr ? costCell(*tuned, kCosts.at(index)) : numberCell(std::nullopt)});
                costs_.at(index).add(theirs, cells.back().number);
            }
        }
        return table;
    }

    /// Of the tables so far.
    KeyFigureRow gains() const {
        return {{error_.figure("Gain in MSE", "on test rows"), costs_[0].figure("Gain in latency", "simulated"),
                 costs_[2].figure("Gain in energy", "estimated")}};
    }

private:
    static TableCell nameCell(const ModelSpec& spec) { return {shapeName(spec) + " " + precisionName(spec)}; }

    static std::pair<std::optional<double>, std::optional<double>> errorsOf(const ModelRecord* model) {
        if (model == nullptr) {
            return {};
        }
        const ErrorMetrics test = model->scores()->test.front();
        return {test.mse, test.mapePercent};
    }

    const BuildRecord* buildOf(const ModelRecord* model, const Device& device, Architecture architecture) const {
        const auto found = std::ranges::find_if(contents_.builds, [&](const BuildRecord& build) {
            return model != nullptr && build.target.model == model->id && build.target.device == device.id &&
                   build.target.options == CircuitOptions{architecture} && build.synthesis && !build.problem();
        });
        return found != contents_.builds.end() ? &*found : nullptr;
    }

    TableCell baselineCell(const ModelRecord* model, const Device& device, Cost cost) const {
        if (const BuildRecord* const build = buildOf(model, device, Architecture::Sequential)) {
            TableCell cell = costCell(*build, cost);
            cell.text += cost == Cost::Latency ? ", simulated" : "";
            return cell;
        }
        const auto found = std::ranges::find_if(circuits_, [&](const Circuit& circuit) {
            return model != nullptr && circuit.target.model == model->id && circuit.target.device == device.id;
        });
        if (found == circuits_.end()) {
            return numberCell(std::nullopt);
        }
        const std::array values{found->cost.latencyUs(), found->cost.powerMw(), found->cost.energyUj()};
        return numberCell(values.at(static_cast<std::size_t>(cost)), 3);
    }

    const ProjectContents& contents_;
    std::span<const Circuit> circuits_;
    const std::vector<ModelSpec> specs_ = expandGrid(paperGrid()).value();
    std::map<Configuration, Published> published_ = readPublished();
    std::map<Configuration, const ModelRecord*> paper_;
    std::map<Configuration, const ModelRecord*> tuned_;
    Gain error_;
    std::array<Gain, kCosts.size()> costs_;
};

}  // namespace

std::vector<const ModelRecord*> paperBaselines(const ProjectContents& contents, const DatasetRecord& dataset) {
    std::vector<const ModelRecord*> baselines;
    if (isDs1(dataset.info)) {
        const auto models = modelsOf(contents, dataset.id, Recipe::Paper);
        const std::vector<ModelSpec> specs = expandGrid(paperGrid()).value();
        for (const ModelSpec& spec : specs) {
            if (const auto found = models.find(configurationOf(spec)); found != models.end() && !spec.isFloat()) {
                baselines.push_back(found->second);
            }
        }
    }
    return baselines;
}

void addPaperComparison(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                        std::span<const Circuit> circuits) {
    const std::vector<const ModelRecord*> baselines = paperBaselines(contents, dataset);
    if (baselines.empty()) {
        return;
    }
    PaperComparison comparison(contents, dataset.id, circuits);
    DocumentBlocks tables{comparison.errorTable()};
    for (const Device& device : builtInDevices()) {
        tables.emplace_back(Heading{"Beside the paper, on the " + device.name});
        tables.emplace_back(
            Paragraph{"The published figures are from the vendor's tools. Those of its recipe are the cost model's "
                      "estimates for the "
                      "sequential architecture. Ours are for the parallel one, with a simulated latency and an "
                      "estimated power. A dash is a design that was not published, was not built or does not fit.",
                      true});
        tables.emplace_back(comparison.costTable(device));
    }
    blocks.emplace_back(Heading{"Beside the paper"});
    blocks.emplace_back(Paragraph{fmt::format(
        "“Published” is what Ling et al. print in Sensors 25(1):83, 2025, whose text gives the errors of these "
        "models as the best of 100 sessions. “Its recipe” is their way to train, repeated here with {} a fold. “Ours” "
        "is the tuned recipe, "
        "which may add history and keeps wider inputs and outputs. Both are means over the folds, chosen on "
        "validation error. A gain is published over ours, as a geometric mean. The rows were split {}. Other test rows "
        "than theirs may be easier or harder.",
        counted(baselines.front()->spec.training.restarts.value_or(1), "session"), describeSplit(dataset.info))});
    blocks.emplace_back(comparison.gains());
    std::ranges::move(tables, std::back_inserter(blocks));
}

}  // namespace softsensor
