#include "report/summary.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "report/comparison.h"
#include "report/data_figures.h"
#include "report/hardware_figures.h"
#include "report/search_figures.h"
#include "report/wording.h"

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

std::string describeOrigins(std::span<const ReportChapter> chapters) {
    return std::ranges::all_of(chapters, [](const ReportChapter& chapter) { return chapter.boardLogs.empty(); })
               ? "Nothing here was measured on a board."
               : "Only the figures that are imported from a board's log were measured on a board.";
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
                         : "");
}

}  // namespace

KeyFigureRow accuracyRow(const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    KeyFigureRow row{accuracyFigures(model, info, target)};
    if (info.scoredTargets() > 1) {
        row.figures.front().label = "Typical error of " + info.targets[target].name;
    }
    return row;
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
    blocks.emplace_back(Paragraph{
        "Each data set's chapter opens with its costs, and with what was verified. " + describeOrigins(chapters),
        true});
    blocks.emplace_back(PageBreak{});
}

void addSummary(DocumentBlocks& blocks, const ProjectContents& contents, const ReportChapter& chapter,
                const DatasetInfo& info) {
    const Feature& feature = chapter.feature;
    const ModelRecord& model = *contents.model(feature.model);
    const std::vector<BuildRecord> builds = featuredBuilds(contents, chapter);
    const bool usesHistory = !model.fold(feature.fold)->history.value_or(HistoryChoice()).taps.empty();
    blocks.emplace_back(Heading{"Summary: " + datasetTitle(info)});
    if (chapter.search) {
        blocks.emplace_back(
            Paragraph{describeGoal(chapter.search->goal()) + " " + headlineOf(*chapter.search, contents)});
    }
    blocks.emplace_back(Paragraph{
        (info.synthetic ? "This data is synthetic: it comes from a simulation, not from a plant. " : "") +
        describeAccuracy(model, info) +
        (usesHistory ? " It remembers past samples, so feed it at the rate of its data." : "") + deviceAdvice(builds)});
    blocks.emplace_back(accuracyRow(model, info, 0));
    blocks.emplace_back(FigureRow{{chapter.predictions.front().overview, chapter.predictions.front().detail}});
    for (const BuildRecord& build : builds) {
        blocks.emplace_back(
            Heading{fmt::format("On the {} ({})", build.deviceName, circuitName(build.target.options))});
        if (std::vector<KeyFigure> figures =
                recommendedIn(chapter) != nullptr ? choiceFigures(*chapter.search, contents) : buildFigures(build);
            !figures.empty()) {
            blocks.emplace_back(KeyFigureRow{std::move(figures)});
        }
        const BoardResults logged =
            chapter.boardLogs.contains(build.id) ? chapter.boardLogs.at(build.id) : BoardResults();
        blocks.emplace_back(
            Paragraph{fmt::format("{} {}", outcomeOf(build, logged), fmt::join(describeBuild(build), " "))});
    }
    if (recommendedIn(chapter) != nullptr) {
        blocks.emplace_back(BulletList{remarksOn(*chapter.search, contents)});
    }
    blocks.emplace_back(
        Paragraph{describeBasis(model, feature.fold, info, !builds.empty()) + describeOrigins({&chapter, 1}), true});
    blocks.emplace_back(PageBreak{});
}

}  // namespace softsensor
