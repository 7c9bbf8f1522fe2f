#include "report/digit_figures.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "report/model_figures.h"
#include "report/wording.h"
#include "search/ranking.h"

namespace softsensor {
namespace {

/// Lower is better: a classifier's wrong answers in per cent, or else the MSE.
double testErrorOf(const ModelRecord& model, std::size_t target) {
    const Scores scores = model.scores().value();
    return scores.accuracy ? 100 - scores.accuracy->test : scores.test.at(target).mse;
}

const DatasetInfo& infoOf(const ProjectContents& contents, ModelId model) {
    return contents.dataset(contents.model(model)->dataset)->info;
}

BarChart sharesOf(const std::string& title, const std::vector<std::int64_t>& counts, std::int64_t total) {
    BarChart chart{.title = title, .valueLabel = "Share of the weights (%)", .series = {{}}};
    for (const std::int64_t count : counts) {
        const double percent = 100 * static_cast<double>(count) / static_cast<double>(std::max<std::int64_t>(total, 1));
        chart.series.front().bars.emplace_back(
            LabelledValue{percent, fmt::format("{:.{}f} %", percent, percent > 0 && percent < 1 ? 1 : 0)});
    }
    return chart;
}

const TableHeader kDigitsHeader{"Digits kept", "The non-zero signed digits of all weights. Each takes one shift."};
const TableHeader kWeightErrorHeader{"Weight error %",
                                     "The RMS of the changes to the weights, over the RMS of the weights."};

}  // namespace

std::vector<const ModelRecord*> approximationsOf(const ProjectContents& contents, ModelId source) {
    std::vector<const ModelRecord*> models;
    for (const ModelRecord& model : contents.models) {
        if (model.spec.budget() != nullptr && model.spec.conversion->source == std::uint64_t(source) &&
            model.scores()) {
            models.push_back(&model);
        }
    }
    std::ranges::stable_sort(models, {}, [](const ModelRecord* model) {
        const DigitBudget& budget = *model->spec.budget();
        return std::tuple(-budget.digits, budget.wordBits, budget.scale, model->spec.conversion->method);
    });
    return models;
}

TextTable digitTable(const ProjectContents& contents, ModelId source, std::size_t target) {
    const DatasetInfo& info = infoOf(contents, source);
    const char* const measure = info.image ? "accuracy %" : "MSE";
    TextTable table{
        .headers = {
            {"Model"},
            {"Method", "Plain is that of Zaman et al. Nearest first scales each neuron. Fine-tuned then trains on."},
            {"W", "The bits of a stored weight."},
            {"Scale", "Static: one fixed-point format for all layers. Dynamic: one for each."},
            {fmt::format("Validation {}", measure)},
            {fmt::format("Test {}", measure)},
            {info.image ? "Change, points" : "Change %", "On the test rows, against the first row."},
            kDigitsHeader,
            kWeightErrorHeader}};
    const ModelRecord& original = *contents.model(source);
    std::vector<const ModelRecord*> models = approximationsOf(contents, source);
    models.insert(models.begin(), original.scores() ? 1 : 0, &original);
    for (const ModelRecord* const model : models) {
        const Scores scores = *model->scores();
        const DigitBudget* const budget = model != &original ? model->spec.budget() : nullptr;
        const std::optional<DigitStatistics>& digits = bestFold(*model, info)->digits;
        const double ours = testErrorOf(*model, target);
        const double before = testErrorOf(original, target);
        const double change = info.image ? before - ours : 100 * (ours / before - 1);
        table.rows.push_back(
            {.cells = {{modelName(*model)},
                       {budget != nullptr ? nameOf(model->spec.conversion->method) : "original"},
                       budget != nullptr ? countCell(budget->wordBits) : numberCell(std::nullopt),
                       {budget != nullptr ? nameOf(budget->scale) : "–"},
                       numberCell(info.image ? scores.accuracy->validation : scores.validation.at(target).mse),
                       numberCell(info.image ? scores.accuracy->test : ours),
                       budget != nullptr && std::isfinite(change) ? TableCell{fmt::format("{:+.2f}", change), change}
                                                                  : numberCell(std::nullopt),
                       digits ? countCell(digits->digitCount()) : numberCell(std::nullopt),
                       numberCell(digits ? std::optional(100 * digits->relativeError()) : std::nullopt, 2)},
             .emphasis = budget != nullptr ? Emphasis::Normal : Emphasis::Baseline,
             .id = model->id});
    }
    return table;
}

BarChart digitErrorChart(const ProjectContents& contents, ModelId source, std::size_t target) {
    const DatasetInfo& info = infoOf(contents, source);
    const double original = testErrorOf(*contents.model(source), target);
    BarChart chart{
        .title = "Test error by digits",
        .valueLabel = info.image ? "Wrong answers (%)" : withUnit("MSE", squaredUnit(info.targets.at(target))),
        .limit = original,
        .limitName = "Original"};
    const std::vector<const ModelRecord*> models = approximationsOf(contents, source);
    // A series is named only by what sets it apart.
    const auto ifVaried = [&](const ModelRecord* model, const auto& describe) {
        const bool varies = std::ranges::any_of(
            models, [&](const ModelRecord* other) { return describe(other->spec) != describe(model->spec); });
        return varies ? ", " + describe(model->spec) : "";
    };
    for (const ModelRecord* const model : models) {
        const std::string name =
            nameOf(model->spec.conversion->method) +
            ifVaried(model, [](const ModelSpec& spec) { return fmt::format("W = {}", spec.budget()->wordBits); }) +
            ifVaried(model, [](const ModelSpec& spec) { return nameOf(spec.budget()->scale); }) +
            ifVaried(model, [](const ModelSpec& spec) { return precisionName(spec.bits); });
        const double error = testErrorOf(*model, target);
        placeBar(chart, fmt::format("k = {}", model->spec.budget()->digits), name,
                 LabelledValue{error, formatNumber(error, 3)});
    }
    return chart;
}

BarChart digitCountChart(const DigitStatistics& statistics) {
    BarChart chart = sharesOf("Weights by digits kept", statistics.countByDigits, statistics.weightCount());
    for (std::int64_t digits = 0; digits < std::ssize(statistics.countByDigits); ++digits) {
        chart.categories.push_back(counted(digits, "digit"));
    }
    return chart;
}

BarChart weightErrorChart(const DigitStatistics& statistics) {
    BarChart chart = sharesOf("Weights by relative error", statistics.countByError, statistics.weightCount());
    for (const double limit : DigitStatistics::kErrorLimits) {
        chart.categories.push_back(fmt::format("up to {} %", limit));
    }
    chart.categories.emplace_back("more");
    return chart;
}

TextTable layerDigitTable(const FileApproximation& approximation) {
    TextTable table{.headers = {{"Layer"},
                                {"Weights"},
                                {"Fraction bits", "Of the fixed-point format."},
                                {"Ones before", "The set bits of all weights in fixed point."},
                                kDigitsHeader,
                                kWeightErrorHeader}};
    for (std::size_t index = 0; index < approximation.layers.size(); ++index) {
        const auto& [step, statistics] = approximation.layers[index];
        table.rows.push_back({.cells = {{approximation.names.at(index)},
                                        countCell(statistics.weightCount()),
                                        countCell(-std::ilogb(step)),
                                        countCell(statistics.fixedPointOnes),
                                        countCell(statistics.digitCount()),
                                        numberCell(100 * statistics.relativeError(), 2)}});
    }
    return table;
}

std::vector<std::string> describeApproximation(const FileApproximation& approximation) {
    std::int64_t weights = 0;
    std::int64_t digits = 0;
    for (const ApproximatedLayer& layer : approximation.layers) {
        weights += layer.statistics.weightCount();
        digits += layer.statistics.digitCount();
    }
    std::vector sentences{fmt::format("{} in {} keep {}.", counted(weights, "weight"),
                                      counted(std::ssize(approximation.layers), "layer"),
                                      counted(digits, "signed digit"))};
    if (approximation.before && approximation.after) {
        sentences.push_back(fmt::format(
            "Top-1 accuracy on the test images goes from {:.2f} % to {:.2f} %, and top-5 from {:.2f} % to {:.2f} %.",
            approximation.before->top1, approximation.after->top1, approximation.before->top5,
            approximation.after->top5));
    }
    return sentences;
}

}  // namespace softsensor
