#include "report/grid_sections.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "report/data_figures.h"
#include "report/model_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostBoxGroups = 6;

using GroupKind = std::pair<Recipe, bool>;

GroupKind kindOf(const TrainingSettings& training) {
    return {training.recipe, training.history == HistoryMode::None};
}

/// The models of one recipe, with history or without.
struct RecipeGroup {
    GroupKind kind;
    std::string suffix;  // For a heading, if there is another group too.
    ProjectContents contents;
};

std::vector<RecipeGroup> groupsOf(const ProjectContents& contents, const DatasetRecord& dataset) {
    std::map<GroupKind, ProjectContents> byKind;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == dataset.id && isOfGrid(model.spec) && model.scores()) {
            byKind.try_emplace(kindOf(model.spec.training), ProjectContents{.datasets = {dataset}})
                .first->second.models.push_back(model);
        }
    }
    std::vector<RecipeGroup> groups;
    for (auto& [kind, some] : byKind) {
        const char* const history = !byKind.contains({kind.first, !kind.second}) ? ""
                                    : kind.second                                ? " without history"
                                                                                 : " with history";
        groups.push_back({kind, byKind.size() > 1 ? fmt::format(", {} recipe{}", nameOf(kind.first), history) : "",
                          std::move(some)});
    }
    return groups;
}

void dropEmpty(std::vector<std::string>& names, std::vector<HeatmapCell>& cells, std::size_t HeatmapCell::*place) {
    std::map<std::size_t, std::size_t> moved;
    for (const HeatmapCell& cell : cells) {
        moved[cell.*place];
    }
    std::vector<std::string> kept;
    for (auto& [from, to] : moved) {
        to = kept.size();
        kept.push_back(names[from]);
    }
    names = std::move(kept);
    for (HeatmapCell& cell : cells) {
        cell.*place = moved[cell.*place];
    }
}

/// A search leaves a few models in many shapes.
Heatmap withoutEmptyLines(Heatmap map) {
    dropEmpty(map.rows, map.cells, &HeatmapCell::row);
    dropEmpty(map.columns, map.cells, &HeatmapCell::column);
    return map;
}

/// Of the test MSE of every fold.
template <typename GroupOf>
BoxChart boxChart(const ProjectContents& models, std::size_t target, const std::string& label, GroupOf groupOf) {
    const DatasetRecord& dataset = models.datasets.front();
    std::map<int, std::map<int, std::vector<double>>> errors;  // By group, then by bits.
    for (const ModelRecord& model : models.models) {
        for (const FoldSummary& fold : model.folds) {
            if (!fold.failure) {
                errors[groupOf(model.spec)][model.spec.bits].push_back(fold.scores.test.at(target).mse);
            }
        }
    }
    BoxChart chart{.title = "Test MSE of the folds",
                   .categoryLabel = label,
                   .valueLabel = withUnit("MSE", squaredUnit(dataset.info.targets.at(target)))};
    for (const auto& group : errors) {
        chart.categories.push_back(group.first > 0 ? std::to_string(group.first) : "");
    }
    for (const int bits : trainedBitWidths(models, dataset.id)) {
        BoxSeries& series = chart.series.emplace_back(BoxSeries{precisionName(bits)});
        for (const auto& group : errors) {
            const auto found = group.second.find(bits);
            series.boxes.push_back(found != group.second.end() ? std::optional(boxOf(found->second)) : std::nullopt);
        }
    }
    return chart;
}

FigureRow boxPlots(const ProjectContents& models, std::size_t target) {
    FigureRow row;
    for (BoxChart& chart :
         std::array{boxChart(models, target, "Neurons per hidden layer",
                             [](const ModelSpec& spec) { return spec.hidden.front(); }),
                    boxChart(models, target, "Layers", [](const ModelSpec& spec) { return spec.paperLayerCount(); })}) {
        if (chart.categories.size() > 1 && chart.categories.size() <= kMostBoxGroups) {
            row.figures.emplace_back(std::move(chart));
        }
    }
    if (row.figures.empty()) {
        row.figures.emplace_back(boxChart(models, target, "All shapes", [](const ModelSpec&) { return 0; }));
    }
    return row;
}

/// A map for each bit width that shares a shape with an FP32 model, all on one scale.
std::vector<Heatmap> differencesFromFloat(const ProjectContents& models, std::size_t target) {
    const DatasetId dataset = models.datasets.front().id;
    const Heatmap reference = errorHeatmap(models, dataset, kFloatBits, Metric::TestMse, target);
    std::vector<Heatmap> maps;
    std::set<double> all;
    for (const int bits : trainedBitWidths(models, dataset)) {
        Heatmap map = errorHeatmap(models, dataset, bits, Metric::TestMse, target);
        map.title = precisionName(bits) + " against FP32";
        map.valueLabel = "Test MSE (% more)";
        for (HeatmapCell cell : std::exchange(map.cells, {})) {
            const auto same = std::ranges::find_if(reference.cells, [&](const HeatmapCell& other) {
                return other.row == cell.row && other.column == cell.column;
            });
            if (bits != kFloatBits && same != reference.cells.end() && same->value.value > 0) {
                const double percent = 100 * (cell.value.value / same->value.value - 1);
                cell.value = {percent, std::abs(percent) < 0.05
                                           ? "0"
                                           : fmt::format("{:+.{}f}", percent, std::abs(percent) < 9.95 ? 1 : 0)};
                map.cells.push_back(cell);
                all.insert(percent);
            }
        }
        if (!map.cells.empty()) {
            maps.push_back(withoutEmptyLines(std::move(map)));
        }
    }
    for (Heatmap& map : maps) {
        map.lowest = *all.begin();
        map.highest = *all.rbegin();
    }
    return maps;
}

template <typename T>
void addInRows(DocumentBlocks& blocks, std::vector<T> figures) {
    const std::size_t across = std::is_same_v<T, Heatmap> && figures.size() == 3 ? 3 : 2;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        if (index % across == 0) {
            blocks.emplace_back(FigureRow{});
        }
        std::get<FigureRow>(blocks.back()).figures.emplace_back(std::move(figures[index]));
    }
}

}  // namespace

void addSignals(DocumentBlocks& blocks, const DatasetInfo& info, std::vector<XyChart> charts) {
    if (!charts.empty()) {
        const std::size_t count = info.inputs.size() + info.targets.size();
        blocks.emplace_back(Heading{"The data"});
        blocks.emplace_back(
            Paragraph{datasetSummary(info) +
                          (charts.size() < count ? fmt::format(" {} of its signals are shown.", charts.size()) : ""),
                      true});
        addInRows(blocks, std::move(charts));
    }
}

HeatmapSheet heatmapSheet(const ProjectContents& contents, const TrainingSettings& like, Metric metric,
                          std::size_t target) {
    HeatmapSheet sheet{.title = "The best model of each shape"};
    for (const DatasetRecord& dataset : contents.datasets) {
        const std::vector<RecipeGroup> groups = groupsOf(contents, dataset);
        if (groups.empty()) {
            continue;
        }
        const auto alike = std::ranges::find(groups, kindOf(like), &RecipeGroup::kind);
        const RecipeGroup& group = alike != groups.end() ? *alike : groups.front();
        std::vector<Heatmap>& row = sheet.rows.emplace_back();
        for (const int bits : trainedBitWidths(group.contents, dataset.id)) {
            Heatmap& map = row.emplace_back(errorHeatmap(group.contents, dataset.id, bits, metric,
                                                         target < dataset.info.scoredTargets() ? target : 0));
            if (contents.datasets.size() > 1) {
                map.title = precisionName(bits) + ", " + datasetTitle(dataset.info) + group.suffix;
            }
        }
        sheet.title += contents.datasets.size() == 1 ? group.suffix : "";
    }
    return sheet;
}

void addHeatmaps(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                 std::size_t target) {
    for (const RecipeGroup& group : groupsOf(contents, dataset)) {
        bool hasHeading = false;
        for (const int bits : trainedBitWidths(group.contents, dataset.id)) {
            const auto mapOf = [&](Metric metric) {
                return withoutEmptyLines(errorHeatmap(group.contents, dataset.id, bits, metric, target));
            };
            if (Heatmap mse = mapOf(Metric::TestMse); mse.cells.size() > 1) {
                if (!std::exchange(hasHeading, true)) {
                    blocks.emplace_back(Heading{"Error by depth and width" + group.suffix + ": paler is better"});
                }
                blocks.emplace_back(
                    FigureRow{{std::move(mse), mapOf(dataset.info.image ? Metric::ValidationMse : Metric::TestMape)}});
            }
        }
    }
}

void addQuantisation(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                     std::size_t target) {
    for (const RecipeGroup& group : groupsOf(contents, dataset)) {
        if (dataset.info.image || trainedBitWidths(group.contents, dataset.id).size() < 2) {
            continue;
        }
        blocks.emplace_back(Heading{"Error by bit width" + group.suffix});
        blocks.emplace_back(Paragraph{"A box spans the middle half of the folds, and its whiskers all of them.", true});
        blocks.emplace_back(boxPlots(group.contents, target));
        std::vector<Heatmap> differences = differencesFromFloat(group.contents, target);
        if (differences.size() == 1 && differences.front().cells.size() == 1) {
            blocks.emplace_back(Paragraph{fmt::format("{}, the test MSE changes by {} %.", differences.front().title,
                                                      differences.front().cells.front().value.text)});
        } else {
            addInRows(blocks, std::move(differences));
        }
    }
}

}  // namespace softsensor
