#include "report/comparison.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/data_figures.h"
#include "report/hardware_figures.h"
#include "report/model_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostCharted = 16;
constexpr std::size_t kMostColours = 3;

template <typename T>
bool admits(const std::optional<std::set<T>>& chosen, const T& value) {
    return !chosen || chosen->contains(value);
}

/// On the folds that the model has.
Scores linearBeside(const ModelRecord& model, const DatasetInfo& info) {
    std::vector<Scores> folds;
    for (const FoldSummary& fold : model.folds) {
        if (!fold.failure) {
            folds.push_back(info.baselines.at(fold.fold).linear);
        }
    }
    return folds.empty() ? info.meanBaselines(model.foldCount).linear : meanOverFolds(folds);
}

/// A classifier has no MSE to speak of.
TableCell errorCell(const std::optional<Scores>& scores, bool isOfTest) {
    if (scores && scores->accuracy) {
        return {fmt::format("{:.2f} % right", isOfTest ? scores->accuracy->test : scores->accuracy->validation)};
    }
    return numberCell(scores ? std::optional((isOfTest ? scores->test : scores->validation).front().mse)
                             : std::nullopt);
}

/// Data sets differ in their units, so each error is set against the linear fit's.
BarChart relativeErrorChart(const ProjectContents& contents) {
    BarChart chart{
        .title = "Test error beside the linear fit's",
        .valueLabel = std::ranges::any_of(contents.datasets,
                                          [](const DatasetRecord& each) { return each.info.image.has_value(); })
                          ? "Per cent of the fit's MSE, or of its wrong answers"
                          : "Per cent of the fit's MSE: lower is better",
        .limit = 100,
        .limitName = "Linear fit"};
    const auto errorOf = [](const Scores& scores) {
        return scores.accuracy ? 100 - scores.accuracy->test : scores.test.front().mse;
    };
    std::set<std::string> kindsOfSettings;
    for (const ModelRecord& model : contents.models) {
        kindsOfSettings.insert(describeSettings(model.spec));
    }
    std::set<std::pair<std::string, std::string>> taken;
    for (const ModelRecord& model : contents.models) {
        const DatasetInfo& info = contents.dataset(model.dataset)->info;
        const double linear = errorOf(linearBeside(model, info));
        if (const std::optional<Scores> scores = model.scores(); scores && linear > 0) {
            // The colours tell data sets apart, or else settings, so that like stands beside like.
            const std::string settings = describeSettings(model.spec);
            const bool isBySettings = contents.datasets.size() == 1 && kindsOfSettings.size() <= kMostColours;
            const std::string kind =
                shapeName(model.spec) + " " + precisionName(model.spec) + (isBySettings ? "" : "\n" + settings);
            const std::string series = isBySettings ? settings : datasetTitle(info);
            const double percent = 100 * errorOf(*scores) / linear;
            placeBar(chart, taken.emplace(series, kind).second ? kind : modelName(model), series,
                     LabelledValue{percent, formatNumber(percent, 3) + " %"});
        }
    }
    return chart;
}

}  // namespace

ProjectContents selectFrom(const ProjectContents& contents, const Selection& selection) {
    ProjectContents chosen;
    std::ranges::copy_if(contents.datasets, std::back_inserter(chosen.datasets),
                         [&](const DatasetRecord& dataset) { return admits(selection.datasets, dataset.id); });
    std::ranges::copy_if(contents.models, std::back_inserter(chosen.models), [&](const ModelRecord& model) {
        return chosen.dataset(model.dataset) != nullptr && admits(selection.models, model.id);
    });
    std::ranges::copy_if(contents.builds, std::back_inserter(chosen.builds), [&](const BuildRecord& build) {
        return chosen.model(build.target.model) != nullptr && admits(selection.devices, build.deviceName);
    });
    return chosen;
}

TextTable sideBySideTable(const ProjectContents& contents) {
    TextTable table{.headers = {{"Data set"},
                                {"Model"},
                                {"Settings"},
                                {"Validation MSE", "Of the first target."},
                                {"Test MSE"},
                                {"Linear fit's test MSE"},
                                {"Circuit"},
                                {"State"},
                                {"LUTs, synthesised"},
                                {"Latency µs, simulated"},
                                {"Power mW, estimated"},
                                {"Energy µJ, estimated"}}};
    std::multimap<ModelId, const BuildRecord*> builds;
    for (const BuildRecord& build : contents.builds) {
        builds.emplace(build.target.model, &build);
    }
    for (const ModelRecord& model : contents.models) {
        const DatasetInfo& info = contents.dataset(model.dataset)->info;
        const std::optional<Scores> scores = model.scores();
        const TableRow common{
            .cells = {{datasetTitle(info)},
                      {modelName(model)},
                      {describeSettings(model.spec) + (std::ssize(model.folds) < info.foldCount()
                                                           ? ", " + counted(std::ssize(model.folds), "fold")
                                                           : "")},
                      errorCell(scores, /*isOfTest=*/false),
                      errorCell(scores, /*isOfTest=*/true),
                      errorCell(linearBeside(model, info), /*isOfTest=*/true)},
            .id = model.id};
        const auto [first, last] = builds.equal_range(model.id);
        for (auto entry = first; entry != last; ++entry) {
            const BuildRecord& build = *entry->second;
            const bool hasLuts = build.use(Resource::Luts) && build.synthesis->resourceOrigin != Origin::Estimated;
            TableRow& row = table.rows.emplace_back(common);
            row.cells[1].text = modelNameOf(contents, build);
            row.emphasis = build.problem() ? Emphasis::Problem : Emphasis::Normal;
            row.cells.insert(
                row.cells.end(),
                {{build.deviceName + ", " + circuitName(build.target.options)},
                 {buildState(build)},
                 hasLuts ? withOrigin(countCell(static_cast<std::int64_t>(build.use(Resource::Luts)->used)),
                                      build.synthesis->resourceOrigin == Origin::Imported ? Origin::Imported
                                                                                          : Origin::Synthesised,
                                      Origin::Synthesised)
                         : numberCell(std::nullopt),
                 costCell(build, Cost::Latency),
                 costCell(build, Cost::Power),
                 costCell(build, Cost::Energy)});
        }
        if (first == last) {
            table.rows.emplace_back(common).cells.resize(table.headers.size(), numberCell(std::nullopt));
        }
    }
    return table;
}

void addSideBySide(DocumentBlocks& blocks, const ProjectContents& contents) {
    if (contents.models.empty()) {
        return;
    }
    TextTable table = sideBySideTable(contents);
    if (contents.datasets.size() == 1) {
        table.headers.erase(table.headers.begin());
        std::ranges::for_each(table.rows, [](TableRow& row) { row.cells.erase(row.cells.begin()); });
    }
    for (const auto& [id, info] : contents.datasets) {
        if (info.scoredTargets() > 1) {
            blocks.emplace_back(Paragraph{fmt::format("The errors on {} are those of its first target, {}.",
                                                      datasetTitle(info), info.targets.front().name),
                                          true});
        }
    }
    if (contents.models.size() > kMostCharted || contents.builds.size() > 2 * kMostCharted) {
        blocks.emplace_back(
            Paragraph{fmt::format("Choose up to {} models to see them in charts.", kMostCharted), true});
        blocks.emplace_back(std::move(table));
        return;
    }
    BarChart latency = costChart(contents, contents.builds, Cost::Latency);
    blocks.emplace_back(std::move(table));
    if (latency.categories.empty()) {
        blocks.emplace_back(FigureRow{{relativeErrorChart(contents)}});
        return;
    }
    blocks.emplace_back(FigureRow{{relativeErrorChart(contents), std::move(latency)}});
    blocks.emplace_back(FigureRow{
        {costChart(contents, contents.builds, Cost::Power), costChart(contents, contents.builds, Cost::Energy)}});
}

}  // namespace softsensor
