#include "train/regressor.h"

#include "train/calibration.h"
#include "train/float_phase.h"
#include "train/fused_step.h"
#include "train/linear_start.h"
#include "train/network_export.h"

namespace softsensor {
namespace {

/// Enough to adapt a linear fit to its rounding, and too little to bend it towards the noise.
constexpr LearningSchedule kLinearFitSchedule{.epochs = 10, .learningRate = 1e-4F, .anneals = true};

EncodingRequest encodingRequestFor(const FoldOrder& order) {
    const RecipeRules& rules = rulesOf(order.spec.training.recipe);
    EncodingRequest request{
        .normalisation = rules.normalisation, .mixesInputs = order.inputs.mixes, .fences = order.inputs.fences};
    if (!order.spec.isFloat()) {
        request.inputBits = order.spec.widths.inputBits.value_or(order.inputs.bits);
    }
    if (order.inputs.history) {
        request.history = order.inputs.history->taps;
    }
    return request;
}

/// What the restarts of one fold share.
class FoldTrainer {
public:
    FoldTrainer(const Dataset& dataset, const FoldOrder& order, const Encoding& encoding)
        : spec_(order.spec),
          encoding_(encoding),
          effort_(regressorEffort(dataset, order)),
          examples_(makeExamples(dataset, encoding, dataset.split.trainingRows(order.fold),
                                 dataset.split.validationRows(order.fold))) {
        if (effort_.firstEpochs > 0) {
            floatPhase_.emplace(examples_, rules_);
        }
        if (encoding.inputFormat) {
            quantisation_ = quantisationFor(spec_, *encoding.inputFormat, Parameters(spec_.hidden.size() + 1));
        }
    }

    int restarts() const { return effort_.restarts; }

    /// As `fit`.
    Result<std::optional<Fitted>> train(Random random, const FitContext& context) const {
        const int patience = *spec_.training.patience;
        std::optional<Fitted> start;
        if (floatPhase_) {
            start = TRY(floatPhase_->run(spec_.hidden, effort_.firstEpochs, patience, random, context));
        } else {
            start = {.parameters = randomParameters(examples_.training.features.columns(), spec_.hidden,
                                                    examples_.training.targets.columns(), random)};
        }
        if (!start) {
            return start;
        }
        return finish(start->parameters, scheduleFor(rules_, effort_.finalEpochs, patience), random, context);
    }

    /// On few rows of a linear plant, a network learns noise that a straight line does not. Gives nothing, and trains
    /// nothing, unless the unrounded fit has a validation loss below `lossToBeat`.
    Result<std::optional<Fitted>> trainLinearFit(double lossToBeat, Random random, const FitContext& context) const {
        if (!rules_.triesLinearFit || spec_.training.epochs) {
            return std::nullopt;
        }
        const std::optional<Parameters> start = linearParameters(examples_.training, spec_.hidden);
        if (!start) {
            return std::nullopt;
        }
        const Losses sums = makeFusedStep(*start, {.errorLimit = rules_.errorLimit}, examples_)->validate();
        if (!(sums.loss < lossToBeat * static_cast<double>(examples_.validation.count()))) {
            return std::nullopt;
        }
        return finish(*start, kLinearFitSchedule, random, context);
    }

    Network toNetwork(const Parameters& parameters) const {
        return softsensor::toNetwork(parameters, quantisation_, encoding_);
    }

private:
    /// The phase at the model's own widths.
    Result<std::optional<Fitted>> finish(Parameters start, const LearningSchedule& schedule, Random& random,
                                         const FitContext& context) const {
        if (quantisation_) {
            start = calibrated(std::move(start), *quantisation_, examples_.training.features, encoding_);
        }
        StepSettings settings = stepSettingsFor(rules_, start, examples_.training);
        settings.quantisation = quantisation_;
        return fit(start, settings, examples_, schedule, random, context);
    }

    const ModelSpec& spec_;
    const RecipeRules& rules_ = rulesOf(spec_.training.recipe);
    const Encoding& encoding_;
    Effort effort_;
    Examples examples_;
    std::optional<FloatPhase> floatPhase_;
    std::optional<Quantisation> quantisation_;
};

/// Has no network if every restart diverged.
Result<FoldResult> bestOfRestarts(const FoldTrainer& trainer, const Random& random, double targetGain,
                                  FitContext context, const OnEpoch& onEpoch) {
    FoldResult result;
    std::optional<Fitted> best;
    std::vector<LossPoint> curve;
    const auto record = [&](const EpochLosses& losses) {
        curve.push_back(lossPointOf(curve.size(), losses, targetGain));
    };
    const auto keepIfBest = [&](std::optional<Fitted> fitted) {
        if (fitted && (!best || fitted->validationLoss < best->validationLoss)) {
            best = std::move(fitted);
            result.lossCurve = curve;
        }
        curve.clear();
    };
    for (int restart = 0; restart < trainer.restarts(); ++restart) {
        context.onEpoch = [&](const EpochLosses& losses) {
            record(losses);
            onEpoch(restart, curve.back());
        };
        std::optional<Fitted> fitted = TRY(trainer.train(random.branch(restart), context));
        ++result.summary.trainings;
        result.summary.epochs += std::ssize(curve);
        keepIfBest(std::move(fitted));
    }
    if (best) {
        context.onEpoch = record;
        keepIfBest(TRY(trainer.trainLinearFit(best->validationLoss, random.branch(trainer.restarts()), context)));
        result.network = trainer.toNetwork(best->parameters);
    }
    return result;
}

}  // namespace

Effort regressorEffort(const Dataset& dataset, const FoldOrder& order) {
    const std::size_t features = dataset.inputs.readings.columns() + encodingRequestFor(order).history.size();
    return effortFor(order.spec, features, dataset.targets.columns(), dataset.split.trainingRows(order.fold).size());
}

Result<FoldResult> trainRegressor(const Dataset& dataset, const FoldOrder& order, FitContext context,
                                  const OnEpoch& onEpoch) {
    const std::optional<Encoding> encoding =
        fitEncoding(dataset, dataset.split.trainingRows(order.fold), encodingRequestFor(order));
    if (!encoding) {
        return FoldResult{.summary = {.failure = "the values are too large to be scaled"}};
    }
    return bestOfRestarts(FoldTrainer(dataset, order, *encoding), Random(order.spec.training.seed).branch(order.fold),
                          encoding->outputs.front().gain, std::move(context), onEpoch);
}

}  // namespace softsensor
