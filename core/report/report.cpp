#include "report/report.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/version.h"
#include "project/settings_yaml.h"
#include "report/data_figures.h"
#include "report/device_sections.h"
#include "report/digit_figures.h"
#include "report/grid_sections.h"
#include "report/hardware_figures.h"
#include "report/paper_section.h"
#include "report/search_figures.h"
#include "report/summary.h"
#include "report/wording.h"
#include "search/ranking.h"

namespace softsensor {
namespace {

void addSearch(DocumentBlocks& blocks, const ProjectContents& contents, const Verdict& search) {
    blocks.emplace_back(Heading{"The search"});
    blocks.emplace_back(Paragraph{
        describeEffort(search) + " No design on the front is beaten by another in both error and cost.", true});
    blocks.emplace_back(FigureRow{{frontChart(search, contents, search.goal().axis())}});
    blocks.emplace_back(frontTable(search, contents, search.goal().axis()));
}

void addAccuracy(DocumentBlocks& blocks, const ProjectContents& contents, const ReportChapter& chapter,
                 const DatasetRecord& dataset) {
    const DatasetInfo& info = dataset.info;
    for (std::size_t target = 0; target < info.scoredTargets(); ++target) {
        blocks.emplace_back(Heading{info.image ? "Accuracy" : "Accuracy: " + labelOf(info.targets[target])});
        if (target > 0) {  // The summary shows the first.
            blocks.emplace_back(accuracyRow(*contents.model(chapter.feature.model), info, target));
            blocks.emplace_back(
                FigureRow{{chapter.predictions.at(target).overview, chapter.predictions.at(target).detail}});
        }
        const std::string& unit = info.targets[target].unit;
        blocks.emplace_back(Paragraph{
            info.image ? "The models are ranked by validation accuracy, and the best quantised one is in bold. C4 is a "
                         "convolution to 4 maps."
                       : fmt::format("The models are ranked by validation error, and the best quantised one is in "
                                     "bold. 4x10 has one hidden layer of 10 neurons, and 5x30 has two of 30. RMSE, MAE "
                                     "and the worst error are in {}, and MSE is in the square of that.",
                                     unit.empty() ? "the target's unit, which the data does not name" : unit),
            true});
        blocks.emplace_back(modelTable(contents, dataset.id, target));
        addHeatmaps(blocks, contents, dataset, target);
        addQuantisation(blocks, contents, dataset, target);
    }
    const ModelRecord& model = *contents.model(chapter.feature.model);
    const FoldSummary& fold = *model.fold(chapter.feature.fold);
    blocks.emplace_back(Heading{fmt::format("Inside model {}, fold {}", modelName(model), fold.fold)});
    blocks.emplace_back(BulletList{describeFold(fold)});
    if (!fold.diagnostics.empty()) {
        blocks.emplace_back(diagnosticsTable(fold));
    }
}

void addApproximations(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset) {
    std::set<ModelId> sources;
    for (const ModelRecord& model : contents.models) {
        if (model.spec.budget() != nullptr) {
            sources.insert(static_cast<ModelId>(model.spec.conversion->source));
        }
    }
    for (const ModelRecord& source : contents.models) {
        if (source.dataset != dataset.id || !sources.contains(source.id) ||
            approximationsOf(contents, source.id).empty()) {
            continue;
        }
        blocks.emplace_back(Heading{"Signed-digit weights for model " + modelName(source)});
        blocks.emplace_back(Paragraph{
            "Each weight keeps at most k signed digits, so that a product is k shifts and one addition fewer.", true});
        blocks.emplace_back(digitTable(contents, source.id, 0));
        blocks.emplace_back(FigureRow{{digitErrorChart(contents, source.id, 0)}});
    }
}

void addBoardLogs(DocumentBlocks& blocks, const ProjectContents& contents, const ReportChapter& chapter,
                  const DatasetRecord& dataset) {
    for (const BuildRecord& build : buildsOf(contents, dataset.id)) {
        if (const auto logged = chapter.boardLogs.find(build.id); logged != chapter.boardLogs.end()) {
            std::vector<std::string> sentences = describeBoard(logged->second, build);
            if (const std::optional<Error> mismatch = mismatchOf(logged->second)) {
                sentences.push_back(sentenceOf(*mismatch));
            }
            blocks.emplace_back(
                Heading{fmt::format("A board's log: {} on the {}", modelNameOf(contents, build), build.deviceName)});
            blocks.emplace_back(boardTable(logged->second, build, dataset.info));
            blocks.emplace_back(BulletList{std::move(sentences)});
        }
    }
}

std::string describeSeeds(const ProjectContents& contents, DatasetId dataset) {
    std::set<std::uint64_t> seeds;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == dataset) {
            seeds.insert(model.spec.training.seed);
        }
    }
    return fmt::format("Seeds of all models: {}. The table of models gives each one's other settings.",
                       fmt::join(seeds, ", "));
}

void addProvenance(DocumentBlocks& blocks, const ProjectContents& contents,
                   const std::vector<ReportChapter>& chapters) {
    blocks.emplace_back(PageBreak{});
    blocks.emplace_back(Heading{"To repeat this"});
    for (const ReportChapter& chapter : chapters) {
        const ModelRecord& model = *contents.model(chapter.feature.model);
        const DatasetInfo& info = contents.dataset(model.dataset)->info;
        std::vector<std::string> items{fmt::format("{}: {}", datasetTitle(info), datasetSummary(info))};
        for (const SourceFile& source : info.sources) {
            items.push_back(fmt::format("{} has the SHA-256 {}", source.name, source.sha256));
        }
        if (!info.credit.empty()) {
            items.push_back("Data: " + info.credit);
        }
        items.insert(items.end(), info.notes.begin(), info.notes.end());
        items.insert(items.end(), info.warnings.begin(), info.warnings.end());
        items.push_back(fmt::format("Model #{}: {}.", model.id, fmt::join(settingLines(model.spec), ", ")));
        items.push_back(describeSeeds(contents, model.dataset));
        if (chapter.search) {
            items.push_back(fmt::format("{} The search was allowed {:g} minutes.", describeGoal(chapter.search->goal()),
                                        chapter.search->goal().minutes));
        }
        blocks.emplace_back(BulletList{std::move(items)});
    }
    std::set<std::string> tools{"SoftSensor Studio " + programVersion()};
    for (const BuildRecord& build : contents.builds) {
        if (build.synthesis) {
            tools.insert(build.synthesis->toolVersions.begin(), build.synthesis->toolVersions.end());
        }
        std::ranges::transform(build.verifications, std::inserter(tools, tools.end()), &Verification::simulator);
    }
    blocks.emplace_back(Paragraph{fmt::format("Tools: {}.", fmt::join(tools, "; ")), true});
}

}  // namespace

std::optional<Feature> chooseFeature(const ProjectContents& contents, DatasetId dataset) {
    std::vector<BuildRecord> builds = buildsOf(contents, dataset);
    std::vector<ModelId> built;
    for (const BuildRecord& build : builds) {
        built.push_back(build.target.model);
    }
    const std::vector<const ModelRecord*> ranked = rankedModels(contents, dataset);
    const ModelRecord* model = built.empty() ? bestModel(contents, dataset) : bestAmong(contents, built);
    model = model == nullptr && !ranked.empty() ? ranked.front() : model;
    const FoldSummary* const fold = model != nullptr ? bestFold(*model, contents.dataset(dataset)->info) : nullptr;
    if (fold == nullptr) {
        return std::nullopt;
    }
    std::erase_if(builds, [&](const BuildRecord& build) { return build.target.model != model->id; });
    const bool isBestBuilt =
        std::ranges::any_of(builds, [&](const BuildRecord& build) { return build.target.fold == fold->fold; });
    return Feature{model->id, builds.empty() || isBestBuilt ? fold->fold : builds.front().target.fold};
}

Document writeReport(const ProjectContents& contents, std::vector<ReportChapter> chapters) {
    DocumentBlocks blocks;
    std::vector<std::string> titles;
    if (chapters.size() > 1) {
        addOverview(blocks, contents, chapters);
    }
    for (ReportChapter& chapter : chapters) {
        const DatasetRecord& dataset = *contents.dataset(contents.model(chapter.feature.model)->dataset);
        if (!titles.empty()) {
            blocks.emplace_back(PageBreak{});
        }
        titles.push_back(datasetTitle(dataset.info));
        addSummary(blocks, contents, chapter, dataset.info);
        addPaperComparison(blocks, contents, dataset, chapter.paperCircuits);
        if (chapter.search) {
            addSearch(blocks, contents, *chapter.search);
        }
        addSignals(blocks, dataset.info, std::move(chapter.signals));
        addAccuracy(blocks, contents, chapter, dataset);
        addApproximations(blocks, contents, dataset);
        addResources(blocks, contents, dataset);
        addSpeedAndEnergy(blocks, contents, dataset);
        addBoardLogs(blocks, contents, chapter, dataset);
    }
    addProvenance(blocks, contents, chapters);
    return {.title = "Soft sensor report",
            .subtitle = fmt::format("{}", fmt::join(titles, ", ")),
            .footer = "SoftSensor Studio " + programVersion(),
            .blocks = std::move(blocks)};
}

}  // namespace softsensor
