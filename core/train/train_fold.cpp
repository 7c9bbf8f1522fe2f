#include "train/train_fold.h"

#include "data/baselines.h"
#include "train/classifier.h"
#include "train/conversion.h"
#include "train/cpu_clock.h"
#include "train/diagnostics.h"
#include "train/regressor.h"
#include "train/sampling.h"

namespace softsensor {
namespace {

constexpr std::size_t kDiagnosedRows = 10'000;
constexpr std::size_t kDiagnosedImages = 300;

/// A conversion or a classifier: all their epochs make one curve.
Result<FoldResult> trainInOneRun(const Dataset& dataset, const FoldOrder& order, FitContext context,
                                 const OnEpoch& onEpoch) {
    std::vector<LossPoint> curve;
    context.onEpoch = [&](const EpochLosses& losses) {
        curve.push_back(lossPointOf(curve.size(), losses, 1));
        onEpoch(0, curve.back());
    };
    FoldResult result =
        TRY(order.source ? convertNetwork(*order.source, dataset, order.fold, order.spec, *order.spec.conversion,
                                          effortFor(dataset, order).finalEpochs, context)
                         : trainClassifier(dataset, order.fold, order.spec, context));
    result.summary.epochs = std::ssize(curve);
    result.lossCurve = std::move(curve);
    return result;
}

Effort conversionEffort(const Dataset& dataset, const FoldOrder& order) {
    const ModelSpec& spec = order.spec;
    const std::size_t rows = dataset.split.trainingRows(order.fold).size();
    const Effort usual = dataset.image ? classifierEffort({.bits = kFloatBits}, dataset, order.fold)
                                       : effortFor(spec, dataset.inputNames.size(), dataset.targetNames.size(), rows);
    const int epochs = spec.training.epochs.value_or(std::max(1, (usual.firstEpochs + usual.finalEpochs) / 2));
    const std::size_t cost =
        std::visit([](const auto& source) { return multiplicationsOf(source.layers); }, *order.source);
    return {.finalEpochs = spec.conversion->method == ConversionMethod::FineTuned ? epochs : 1,
            .costPerEpoch = static_cast<double>(cost * rows)};
}

}  // namespace

void assess(const Network& network, const Dataset& dataset, FoldSummary& summary) {
    RowList scored = dataset.split.testRows();
    std::ranges::copy(dataset.split.validationRows(summary.fold), std::back_inserter(scored));
    summary.scores = scoreFold(predictRows(network, dataset.inputs, scored), dataset, summary.fold);
    if (const auto* quantized = std::get_if<QuantizedNetwork>(&network)) {
        const std::size_t most = hasWindows(quantized->layers) || dataset.image ? kDiagnosedImages : kDiagnosedRows;
        summary.widths = widthsOf(*quantized);
        summary.diagnostics = diagnose(*quantized, dataset.inputs, thinned(developmentRows(dataset.split), most));
    }
}

Effort effortFor(const Dataset& dataset, const FoldOrder& order) {
    if (order.source) {
        return conversionEffort(dataset, order);
    }
    if (dataset.image) {
        return classifierEffort(order.spec, dataset, order.fold);
    }
    return regressorEffort(dataset, order);
}

Result<FoldResult> trainFold(const Dataset& dataset, const FoldOrder& order, const MakeStep& makeStep,
                             const OnEpoch& onEpoch, const std::stop_token& stop) {
    const double startSeconds = threadSeconds();
    const auto failed = [&](std::string why) { return FoldResult{.summary = {.fold = order.fold, .failure = why}}; };
    FoldResult result = TRY(
        (order.source || dataset.image ? trainInOneRun : trainRegressor)(dataset, order, {makeStep, stop}, onEpoch));
    if (!result.network) {
        return failed(result.summary.failure.value_or("training diverged"));
    }
    if (const auto valid = validate(*result.network); !valid) {
        return failed("training gave an unusable network: " + valid.error().cause);
    }
    result.summary.fold = order.fold;
    result.summary.history = order.inputs.history;
    assess(*result.network, dataset, result.summary);
    result.summary.seconds = threadSeconds() - startSeconds;
    return result;
}

}  // namespace softsensor
