#include "report/report.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/version.h"
#include "project/settings_yaml.h"
#include "report/comparison.h"
#include "report/data_figures.h"
#include "report/device_sections.h"
#include "report/digit_figures.h"
#include "report/grid_sections.h"
#include "report/hardware_figures.h"
#include "report/paper_section.h"
#include "report/search_figures.h"
#include "report/wording.h"
#include "search/ranking.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostSummarisedBuilds = 2;
/// A smaller gain would read as 0 %.
constexpr double kSame = 0.995;

std::string namesInWords(const std::vector<SignalInfo>& signals) {
    constexpr std::size_t kMostNamed = 5;
    if (signals.size() > kMostNamed) {
        return counted(std::ssize(signals), "signal");
    }
    return listed(signalNames(signals));
}

std::string describeError(const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    const double ours = model.scores()->test[target].rmse();
    const Baselines baselines = info.meanBaselines(model.foldCount);
    const double linear = baselines.linear.test[target].rmse();
    const double mean = baselines.mean.test[target].rmse();
    const auto gainOver = [ours](double other) { return fmt::format("{:.0f} % less than", 100 * (1 - ours / other)); };
    const std::string comparison =
        ours >= kSame * mean     ? "no better than guessing the average, so do not rely on it"
        : ours >= kSame * linear ? gainOver(mean) + " guessing the average, but no better than a linear fit"
                                 : gainOver(linear) + " a linear fit, and " + gainOver(mean) + " guessing the average";
    return fmt::format("{} is typically off by {}: {}.",
                       info.targets.size() > 1 ? "For " + info.targets[target].name + " it" : "It",
                       withUnit(formatNumber(ours, 3), info.targets[target].unit), comparison);
}

std::string describeAccuracy(const ModelRecord& model, const DatasetInfo& info) {
    if (const std::optional<Accuracy> accuracy = model.scores()->accuracy) {
        return fmt::format(
            "Model {} names the right class for {:.2f} % of the test images, where a linear fit does for {:.2f} %.",
            modelName(model), accuracy->test, info.meanBaselines(1).linear.accuracy.value().test);
    }
    constexpr std::size_t kMostDescribed = 3;
    std::string text =
        fmt::format("Model {} predicts {} from {}. It is judged on rows that played no part in making it.",
                    modelName(model), namesInWords(info.targets), namesInWords(info.inputs));
    for (std::size_t target = 0; target < std::min(info.targets.size(), kMostDescribed); ++target) {
        text += ' ' + describeError(model, info, target);
    }
    return text;
}

/// Names the sound builds that are the fastest and the most frugal.
std::string deviceAdvice(std::vector<BuildRecord> builds) {
    std::erase_if(builds, [](const BuildRecord& build) {
        return build.problem() || !build.synthesis || !build.synthesis->power;
    });
    if (builds.size() < 2) {
        return {};
    }
    const BuildRecord& fastest =
        *std::ranges::min_element(builds, {}, [](const BuildRecord& build) { return build.synthesis->latencyUs(); });
    const BuildRecord& frugal = *std::ranges::min_element(
        builds, {}, [](const BuildRecord& build) { return build.synthesis->power->totalMw(); });
    return fmt::format(" For speed, choose the {} ({} µs, {}). For low power, choose the {} ({} mW, {}).",
                       fastest.deviceName, formatNumber(fastest.synthesis->latencyUs(), 3),
                       nameOf(fastest.synthesis->cyclesOrigin), frugal.deviceName,
                       formatNumber(frugal.synthesis->power->totalMw(), 3), nameOf(frugal.synthesis->powerOrigin)) +
           (frugal.hasBitstream && !fastest.hasBitstream
                ? fmt::format(" Only the {} is ready to be programmed.", frugal.deviceName)
                : "");
}

KeyFigureRow accuracyRow(const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    KeyFigureRow row{accuracyFigures(model, info, target)};
    if (info.scoredTargets() > 1) {
        row.figures.front().label = "Typical error of " + info.targets[target].name;
    }
    return row;
}

FigureRow predictionRow(PredictionCharts charts) {
    return {{std::move(charts.overview), std::move(charts.detail)}};
}

const RatedDesign* recommendedIn(const ReportChapter& chapter) {
    return chapter.search ? chapter.search->chosen() : nullptr;
}

/// The recommended circuit, or else the featured network's: the fastest on each device.
std::vector<BuildRecord> featuredBuilds(const ProjectContents& contents, const ReportChapter& chapter) {
    const RatedDesign* const recommended = recommendedIn(chapter);
    std::vector<BuildRecord> builds = buildsOf(contents, contents.model(chapter.feature.model)->dataset);
    std::erase_if(builds, [&](const BuildRecord& build) {
        return recommended != nullptr
                   ? build.id != recommended->build
                   : build.target.model != chapter.feature.model || build.target.fold != chapter.feature.fold;
    });
    std::ranges::stable_sort(builds, {}, [](const BuildRecord& build) {
        return std::tuple(build.target.device, build.problem().has_value(),
                          costOf(build, Cost::Latency).value_or(HUGE_VAL));
    });
    std::set<std::string> devices;
    std::erase_if(builds, [&](const BuildRecord& build) { return !devices.insert(build.target.device).second; });
    builds.resize(std::min(builds.size(), kMostSummarisedBuilds));
    return builds;
}

void addOverview(DocumentBlocks& blocks, const ProjectContents& contents, const std::vector<ReportChapter>& chapters) {
    ProjectContents featured{.datasets = contents.datasets};
    for (const ReportChapter& chapter : chapters) {
        featured.models.push_back(*contents.model(chapter.feature.model));
        std::ranges::move(featuredBuilds(contents, chapter), std::back_inserter(featured.builds));
    }
    std::ranges::sort(featured.models, {}, &ModelRecord::id);
    blocks.emplace_back(Heading{"The recommended designs"});
    blocks.emplace_back(sideBySideTable(featured));
    std::vector<std::string> sentences;
    for (const ModelRecord& model : featured.models) {
        const DatasetInfo& info = contents.dataset(model.dataset)->info;
        sentences.push_back(datasetTitle(info) + ": " + describeAccuracy(model, info));
    }
    blocks.emplace_back(BulletList{std::move(sentences)});
    blocks.emplace_back(
        Paragraph{"Each data set's chapter opens with its costs, and with what was verified. "
                  "Nothing here was measured on a board.",
                  true});
    blocks.emplace_back(PageBreak{});
}

/// The summary's footnote, for a reader who knows no folds.
std::string describeBasis(const ModelRecord& model, int fold, const DatasetInfo& info, bool isBuilt) {
    std::string text;
    if (model.folds.size() > 1) {
        text = fmt::format(
                   "The model was trained {} times (folds), each on other rows, and its errors are their means. The "
                   "charts{} are of fold {}",
                   model.folds.size(), isBuilt ? " and the circuits" : "", fold) +
               (info.image ? ". "
                           : fmt::format(", whose own typical error is {}. ",
                                         withUnit(formatNumber(model.fold(fold)->scores.test.front().rmse(), 3),
                                                  info.targets.front().unit)));
    }
    return text + (model.spec.isFloat() ? "" : "The errors come from the integer arithmetic that the circuit uses. ") +
           (!isBuilt     ? "No circuit has been built from this model yet. "
            : info.image ? "The circuits give a score for each class. "
                         : "") +
           "Nothing here was measured on a board.";
}

void addSummary(DocumentBlocks& blocks, const ProjectContents& contents, const ReportChapter& chapter,
                const DatasetInfo& info) {
    const Feature& feature = chapter.feature;
    const ModelRecord& model = *contents.model(feature.model);
    const std::vector<BuildRecord> builds = featuredBuilds(contents, chapter);
    blocks.emplace_back(Heading{"Summary: " + datasetTitle(info)});
    if (chapter.search) {
        blocks.emplace_back(
            Paragraph{describeGoal(chapter.search->goal()) + " " + headlineOf(*chapter.search, contents)});
    }
    blocks.emplace_back(
        Paragraph{(info.synthetic ? "This data is synthetic: it comes from a simulation, not from a plant. " : "") +
                  describeAccuracy(model, info) + deviceAdvice(builds)});
    blocks.emplace_back(accuracyRow(model, info, 0));
    blocks.emplace_back(predictionRow(chapter.predictions.front()));
    for (const BuildRecord& build : builds) {
        blocks.emplace_back(
            Heading{fmt::format("On the {} ({})", build.deviceName, circuitName(build.target.options))});
        if (std::vector<KeyFigure> figures =
                recommendedIn(chapter) != nullptr ? choiceFigures(*chapter.search, contents) : buildFigures(build);
            !figures.empty()) {
            blocks.emplace_back(KeyFigureRow{std::move(figures)});
        }
        blocks.emplace_back(Paragraph{fmt::format("{} {}", outcomeOf(build), fmt::join(describeBuild(build), " "))});
    }
    if (recommendedIn(chapter) != nullptr) {
        blocks.emplace_back(BulletList{remarksOn(*chapter.search, contents)});
    }
    blocks.emplace_back(Paragraph{describeBasis(model, feature.fold, info, !builds.empty()), true});
    blocks.emplace_back(PageBreak{});
}

void addSearch(DocumentBlocks& blocks, const ProjectContents& contents, const Verdict& search) {
    blocks.emplace_back(Heading{"The search"});
    blocks.emplace_back(Paragraph{
        describeEffort(search) + " No design on the front is beaten by another in both error and cost.", true});
    blocks.emplace_back(FigureRow{{frontChart(search, contents, search.goal().axis())}});
    blocks.emplace_back(frontTable(search, contents, search.goal().axis()));
}

void addAccuracy(DocumentBlocks& blocks, const ProjectContents& contents, ReportChapter& chapter,
                 const DatasetRecord& dataset) {
    const DatasetInfo& info = dataset.info;
    for (std::size_t target = 0; target < info.scoredTargets(); ++target) {
        blocks.emplace_back(Heading{info.image ? "Accuracy" : "Accuracy: " + labelOf(info.targets[target])});
        if (target > 0) {  // The summary shows the first.
            blocks.emplace_back(accuracyRow(*contents.model(chapter.feature.model), info, target));
            blocks.emplace_back(predictionRow(std::move(chapter.predictions.at(target))));
        }
        const std::string& unit = info.targets[target].unit;
        blocks.emplace_back(Paragraph{
            info.image
                ? "The models are ranked by validation accuracy, and the best quantised one is in bold. C4 is a "
                  "convolution to 4 maps."
                : fmt::format(
                      "The models are ranked by validation error, and the best quantised one is in bold. A name such "
                      "as 4x10 gives the layers, of which all but three are hidden, and the neurons in each hidden "
                      "layer. RMSE, MAE and the worst error are in {}, and MSE is in the square of that.",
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
    }
    addProvenance(blocks, contents, chapters);
    return {.title = "Soft sensor report",
            .subtitle = fmt::format("{}", fmt::join(titles, ", ")),
            .footer = "SoftSensor Studio " + programVersion(),
            .blocks = std::move(blocks)};
}

}  // namespace softsensor
