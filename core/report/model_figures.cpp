#include "report/model_figures.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/values.h"
#include "project/settings_yaml.h"
#include "report/data_figures.h"
#include "report/wording.h"
#include "search/ranking.h"

namespace softsensor {
namespace {

bool isUniform(const std::vector<int>& hidden) {
    return !hidden.empty() && allEqual(hidden);
}

std::vector<TableHeader> errorHeaders(const DatasetInfo& info, std::vector<TableHeader> leading) {
    if (info.image) {
        leading.insert(leading.end(),
                       {{"Validation accuracy %", "Right answers on the validation images. Models are ranked by this."},
                        {"Test accuracy %", "Right answers on images that influenced nothing."}});
        return leading;
    }
    leading.insert(
        leading.end(),
        {{"Validation MSE", "Mean squared error on the validation rows. Models are ranked by this."},
         {"Test MSE", "Mean squared error on rows that influenced nothing, in the target's units squared."},
         {"Test RMSE", "The root of the test MSE: the typical error, in the target's units."},
         {"Test MAE", "Mean absolute error, in the target's units."},
         {"Test MAPE %", "Mean error as a share of the measurement. Measurements under 1 % of the mean are left out."},
         {"Test R²", "The share of the target's variance that is explained. 1 is perfect."},
         {"Worst error", "The largest error on any test row, in the target's units."}});
    return leading;
}

void appendErrors(TableRow& row, const DatasetInfo& info, const std::optional<Scores>& scores, std::size_t target) {
    if (!scores) {
        row.cells.resize(row.cells.size() + errorHeaders(info, {}).size(), numberCell(std::nullopt));
        return;
    }
    if (scores->accuracy) {
        row.cells.insert(row.cells.end(),
                         {numberCell(scores->accuracy->validation), numberCell(scores->accuracy->test)});
        return;
    }
    const ErrorMetrics& test = scores->test.at(target);
    row.cells.insert(row.cells.end(), {numberCell(scores->validation.at(target).mse), numberCell(test.mse),
                                       numberCell(test.rmse()), numberCell(test.mae), numberCell(test.mapePercent, 3),
                                       numberCell(test.r2), numberCell(test.worst)});
}

std::string describeProgress(const ModelRecord& model) {
    const auto failed =
        std::ranges::count_if(model.folds, [](const FoldSummary& fold) { return fold.failure.has_value(); });
    const std::string done = model.isFinished() ? std::to_string(model.foldCount)
                                                : fmt::format("{} of {}", model.folds.size(), model.foldCount);
    return failed > 0 ? fmt::format("{}, {} failed", done, failed) : done;
}

std::optional<double> metricOf(const Scores& scores, Metric metric, std::size_t target) {
    if (scores.accuracy) {
        return 100 - (metric == Metric::ValidationMse ? scores.accuracy->validation : scores.accuracy->test);
    }
    if (metric == Metric::TestMape) {
        return scores.test.at(target).mapePercent;
    }
    return (metric == Metric::TestMse ? scores.test : scores.validation).at(target).mse;
}

std::string describeConversion(const ModelSpec& spec) {
    std::string text = fmt::format("from #{}, {}", spec.conversion->source, nameOf(spec.conversion->method));
    if (const DigitBudget* const budget = spec.budget()) {
        text += fmt::format(", W = {}, {}, {} activations", budget->wordBits, nameOf(budget->scale),
                            precisionName(spec.bits));
    }
    return text + (spec.widths.inputBits ? fmt::format(", {} inputs", precisionName(*spec.widths.inputBits)) : "") +
           (spec.training.epochs ? ", " + counted(*spec.training.epochs, "epoch") : "");
}

std::vector<KeyFigure> classifierFigures(const Accuracy& ours, const Baselines& baselines) {
    const auto percent = [](double value) { return fmt::format("{:.2f} %", value); };
    const Accuracy linear = baselines.linear.accuracy.value();
    return {{"Test accuracy", percent(ours.test), "linear fit: " + percent(linear.test)},
            {"Wrong answers", percent(100 - ours.test),
             "commonest class: " + percent(100 - baselines.mean.accuracy.value().test)},
            {"Validation accuracy", percent(ours.validation), "linear fit: " + percent(linear.validation)}};
}

}  // namespace

std::string shapeName(const ModelSpec& spec) {
    if (!spec.convolutions.empty()) {
        return fmt::format("C{}{}{}", fmt::join(spec.convolutions, "-C"), spec.hidden.empty() ? "" : "-",
                           fmt::join(spec.hidden, "-"));
    }
    if (spec.hidden.empty()) {
        return "one layer";
    }
    return isUniform(spec.hidden) ? fmt::format("{}x{}", spec.paperLayerCount(), spec.hidden.front())
                                  : fmt::format("{}", fmt::join(spec.hidden, "-"));
}

bool isOfGrid(const ModelSpec& spec) {
    return spec.isTrainedHere() && spec.convolutions.empty();
}

std::string precisionName(int bits) {
    return bits == kFloatBits ? "FP32" : fmt::format("{}-bit", bits);
}

std::string precisionName(const ModelSpec& spec) {
    return spec.budget() != nullptr ? fmt::format("k={}", spec.budget()->digits) : precisionName(spec.bits);
}

std::string modelName(const ModelRecord& model) {
    return fmt::format("#{} {} {}", model.id, shapeName(model.spec), precisionName(model.spec));
}

std::string describeSettings(const ModelSpec& spec) {
    if (!spec.isTrainedHere()) {
        return spec.imported ? "imported from " + spec.imported->name : describeConversion(spec);
    }
    const ModelSpec usual = resolveSpec({.hidden = spec.hidden,
                                         .bits = spec.bits,
                                         .training = {.recipe = spec.training.recipe},
                                         .convolutions = spec.convolutions})
                                .value_or(spec);
    std::vector<std::string> parts{nameOf(spec.training.recipe)};
    std::ranges::copy_if(
        settingLines(spec), std::back_inserter(parts),
        [known = settingLines(usual)](const std::string& line) { return std::ranges::count(known, line) == 0; });
    return fmt::format("{}", fmt::join(parts, ", "));
}

TextTable modelTable(const ProjectContents& contents, DatasetId dataset, std::size_t target) {
    const DatasetRecord* const record = contents.dataset(dataset);
    if (record == nullptr) {
        return {};
    }
    TextTable table{
        .headers = errorHeaders(record->info,
                                {{"Model", "Its id, layers x neurons as the paper counts them, and its precision."},
                                 {"Settings", "The recipe, and whatever differs from its defaults."},
                                 {"Folds", "The errors are means over this many folds of cross-validation."}})};
    const ModelRecord* const best = bestModel(contents, dataset);
    int folds = 0;
    for (const ModelRecord* const model : rankedModels(contents, dataset)) {
        const std::optional<Scores> scores = model->scores();
        TableRow row{.cells = {{modelName(*model)}, {describeSettings(model->spec)}, {describeProgress(*model)}},
                     .emphasis = model == best                    ? Emphasis::Best
                                 : model->isFinished() && !scores ? Emphasis::Problem
                                                                  : Emphasis::Normal,
                     .id = model->id};
        appendErrors(row, record->info, scores, target);
        table.rows.push_back(std::move(row));
        folds = std::max(folds, model->foldCount);
    }
    folds = folds > 0 ? folds : record->info.foldCount();
    const Baselines baselines = record->info.meanBaselines(folds);
    for (const auto& [name, scores] : {std::pair("Linear fit", baselines.linear), std::pair("Mean", baselines.mean)}) {
        table.rows.push_back(
            {.cells = {{name}, {"baseline"}, {std::to_string(folds)}}, .emphasis = Emphasis::Baseline});
        appendErrors(table.rows.back(), record->info, scores, target);
    }
    return table;
}

TextTable foldTable(const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    TextTable table{.headers = errorHeaders(info, {{"Fold"}, {"Epochs", "Over all restarts."}})};
    table.headers.push_back({"History", "The filters that were picked for this fold, or why it failed."});
    const FoldSummary* const best = bestFold(model, info);
    for (const FoldSummary& fold : model.folds) {
        TableRow row{.cells = {countCell(fold.fold), countCell(fold.epochs)},
                     .emphasis = &fold == best  ? Emphasis::Best
                                 : fold.failure ? Emphasis::Problem
                                                : Emphasis::Normal,
                     .id = fold.fold};
        appendErrors(row, info, fold.failure ? std::nullopt : std::optional(fold.scores), target);
        row.cells.push_back(
            {fold.failure ? "Failed: " + *fold.failure : describeHistory(fold.history.value_or(HistoryChoice{}).taps)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::vector<int> trainedBitWidths(const ProjectContents& contents, DatasetId dataset) {
    std::set<int, std::greater<>> widths;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == dataset && !model.folds.empty() && isOfGrid(model.spec)) {
            widths.insert(model.spec.bits);
        }
    }
    return {widths.begin(), widths.end()};
}

Heatmap errorHeatmap(const ProjectContents& contents, DatasetId dataset, int bits, Metric metric, std::size_t target) {
    const DatasetInfo& info = contents.dataset(dataset)->info;

    Heatmap map{
        .title = fmt::format("{}, {}", nameOf(metric), precisionName(bits)),
        .xLabel = "Neurons per hidden layer",
        .yLabel = "Layers",
        .valueLabel = metric == Metric::TestMape ? "MAPE (%)" : withUnit("MSE", squaredUnit(info.targets.at(target)))};
    if (info.image) {
        map.title = fmt::format("Wrong {} answers, {}", metric == Metric::ValidationMse ? "validation" : "test",
                                precisionName(bits));
        map.valueLabel = "%";
    }
    std::vector<const ModelRecord*> models = rankedModels(contents, dataset);
    std::erase_if(models, [](const ModelRecord* model) { return !isOfGrid(model->spec); });
    const auto widthsOf = [](const ModelSpec& spec) {
        return isUniform(spec.hidden) ? std::vector{spec.hidden.front()} : spec.hidden;
    };
    // The axes and the scale cover every precision, so that the maps of one data set can be compared.
    std::map<int, std::size_t> rows;
    std::map<std::vector<int>, std::size_t> columns;
    for (const ModelRecord* const model : models) {
        rows[model->spec.paperLayerCount()];
        columns[widthsOf(model->spec)];
    }
    for (auto& [layers, index] : rows) {
        index = map.rows.size();
        map.rows.push_back(std::to_string(layers));
    }
    for (auto& [widths, index] : columns) {
        index = map.columns.size();
        map.columns.push_back(fmt::format("{}", fmt::join(widths, "-")));
    }
    std::set<std::pair<int, std::vector<int>>> shown;
    for (const ModelRecord* const model : models) {
        const std::optional<Scores> scores = model->scores();
        const std::optional<double> value = scores ? metricOf(*scores, metric, target) : std::nullopt;
        if (!value || !shown.emplace(model->spec.bits, model->spec.hidden).second) {
            continue;
        }
        map.lowest = shown.size() == 1 ? *value : std::min(map.lowest, *value);
        map.highest = std::max(map.highest, *value);
        if (model->spec.bits == bits) {
            map.cells.push_back({rows[model->spec.paperLayerCount()],
                                 columns[widthsOf(model->spec)],
                                 {*value, formatNumber(*value, 3)},
                                 model->id});
        }
    }
    return map;
}

XyChart lossChart(std::span<const LossPoint> curve, const std::string& title, const DatasetInfo& info) {
    Series training{.name = "Training"};
    Series validation{.name = "Validation"};
    Bands quantised;
    for (const LossPoint& point : curve) {
        if (point.isQuantised && !curve.front().isQuantised && quantised.ranges.empty()) {
            quantised = {"Retrained with rounding", {{point.epoch - 0.5, curve.back().epoch + 0.5}}};
        }
        training.x.push_back(point.epoch);
        training.y.push_back(point.training);
        validation.y.push_back(point.validation);
    }
    validation.x = training.x;
    return {.title = title,
            .xLabel = "Epoch",
            .yLabel = info.image ? "Cross-entropy" : withUnit("MSE", squaredUnit(info.targets.front())),
            .logY = true,
            .series = {std::move(training), std::move(validation)},
            .bands = {std::move(quantised)}};
}

std::vector<KeyFigure> accuracyFigures(const ModelRecord& model, const DatasetInfo& info, std::size_t target) {
    const std::optional<Scores> scores = model.scores();
    if (!scores) {
        return {};
    }
    const ErrorMetrics& test = scores->test.at(target);
    const Baselines baselines = info.meanBaselines(model.foldCount);
    if (scores->accuracy) {
        return classifierFigures(*scores->accuracy, baselines);
    }
    const ErrorMetrics& linear = baselines.linear.test.at(target);
    const std::string& unit = info.targets.at(target).unit;
    const auto percent = [](const ErrorMetrics& errors) {
        return errors.mapePercent ? formatNumber(*errors.mapePercent, 3) + " %" : "–";
    };
    return {
        {"Typical error (RMSE)", withUnit(formatNumber(test.rmse(), 3), unit),
         "linear fit: " + formatNumber(linear.rmse(), 3)},
        {"Test MSE", formatNumber(test.mse),
         fmt::format("linear fit: {}, mean: {}", formatNumber(linear.mse),
                     formatNumber(baselines.mean.test.at(target).mse))},
        {"Mean error (MAPE)", percent(test), "linear fit: " + percent(linear)},
        {"Worst error", withUnit(formatNumber(test.worst, 3), unit), "linear fit: " + formatNumber(linear.worst, 3)}};
}

std::vector<std::string> describeFold(const FoldSummary& fold) {
    if (fold.failure) {
        return {fmt::format("Fold {} failed: {}.", fold.fold, *fold.failure)};
    }
    std::vector<std::string> sentences;
    if (const auto& widths = fold.widths) {
        sentences.push_back(fmt::format("Widths in bits: inputs {}{}; weights {}; activations {}; outputs {}.",
                                        widths->inputBits, widths->mixesInputs ? ", decorrelated" : "",
                                        fmt::join(widths->weightBits, ", "), fmt::join(widths->activationBits, ", "),
                                        widths->outputBits));
    }
    if (const auto& digits = fold.digits) {
        sentences.push_back(fmt::format(
            "Its {} keep {}, where their fixed-point form has {}.", counted(digits->weightCount(), "weight"),
            counted(digits->digitCount(), "signed digit"), counted(digits->fixedPointOnes, "set bit")));
    }
    if (!fold.history) {
        sentences.emplace_back("Each prediction uses only the present sample.");
    } else if (fold.history->taps.empty()) {
        sentences.emplace_back("No history was picked, as none lowered the validation error.");
    } else {
        sentences.push_back(fmt::format(
            "History: {}. It took a probe network's validation MSE from {} to {}.", describeHistory(fold.history->taps),
            formatNumber(fold.history->validationMseWithout, 3), formatNumber(fold.history->validationMseWith, 3)));
    }
    return sentences;
}

TextTable diagnosticsTable(const FoldSummary& fold) {
    TextTable table{
        .headers = {
            {"Stage"},
            {"Saturated %", "How often a value reached the end of its range, on the training and validation rows."},
            {"Integer against float %",
             "RMS distance from the same network without rounding, as a share of its values."}}};
    for (const StageDiagnostics& stage : fold.diagnostics) {
        table.rows.push_back({.cells = {{stage.stage},
                                        numberCell(100 * stage.saturatedShare, 2),
                                        numberCell(100 * stage.relativeErrorToFloat, 2)}});
    }
    return table;
}

std::string describeFileError(const FileError& error) {
    const auto amount = [&](double value) { return withUnit(formatNumber(std::abs(value), 3), error.target.unit); };
    return fmt::format(
        "On the file's {} of {}, the typical error (RMSE) is {}, against {} on the test rows. On average it predicts "
        "{} too {}.",
        counted(static_cast<std::int64_t>(error.rows), "value"), error.target.name, amount(error.rmse),
        amount(error.testRmse), amount(error.offset), error.offset < 0 ? "low" : "high");
}

PredictionCharts predictionCharts(const DatasetInfo& info, const Dataset& dataset, const Matrix<double>& predicted,
                                  std::size_t target) {
    const SignalInfo& signal = info.targets.at(target);
    Series points{.style = SeriesStyle::Points};
    for (const std::size_t row : dataset.split.testRows()) {
        points.x.push_back(dataset.targets(row, target));
        points.y.push_back(predicted(row, target));
    }
    Series measured = seriesByRow("Measured", dataset.targets, target);
    measured.style = SeriesStyle::Backdrop;
    const auto range = std::ranges::minmax(points.x);
    Series ideal{.style = SeriesStyle::Reference, .x = {range.min, range.max}, .y = {range.min, range.max}};
    return {.overview = XyChart{.title = "Prediction and measurement",
                                .xLabel = "Row",
                                .yLabel = labelOf(signal),
                                .series = {std::move(measured), seriesByRow("Predicted", predicted, target)},
                                .bands = {bandsOf("Test rows", dataset.split, kTestRow)}},
            .detail = XyChart{.title = "On the test rows",
                              .xLabel = labelOf({"Measured", signal.unit}),
                              .yLabel = labelOf({"Predicted", signal.unit}),
                              .series = {std::move(points), std::move(ideal)}}};
}

}  // namespace softsensor
