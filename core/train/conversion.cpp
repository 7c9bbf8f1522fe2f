#include "train/conversion.h"

#include <cmath>

#include "base/values.h"
#include "train/calibration.h"
#include "train/digit_quantisation.h"
#include "train/network_export.h"
#include "train/recipe.h"

namespace softsensor {
namespace {

/// Of the rate that trains from random weights.
constexpr float kFineTuningShare = 0.3F;

/// The grids of a network that was quantised elsewhere.
void adoptGrids(const FloatNetwork& source, Trainee& trainee, Quantisation& quantisation) {
    const std::vector<const FloatDenseLayer*> layers = weightLayersOf(source);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const WeightGrid& grid = *layers[index]->weightGrid;
        LayerQuantisers& quantisers = quantisation.layers[index];
        LayerParameters& layer = trainee.parameters[index];
        layer.weights = layers[index]->weights;
        layer.biases = layers[index]->biases;
        std::ranges::transform(grid.scales, layer.logWeightScales.begin(), [](float scale) { return std::log(scale); });
        quantisers.weights.codes.bits = grid.bits;
        if (allEqual(grid.scales)) {
            quantisers.weights = Quantiser::given({.codes = {.bits = grid.bits}, .scale = grid.scales.front()});
        }
        if (layers[index]->outputGrid) {
            quantisers.output = Quantiser::given(*layers[index]->outputGrid);
        }
    }
}

Quantisation quantise(Trainee& trainee, const Network& source, const ModelSpec& spec, const Conversion& conversion) {
    if (conversion.budget) {
        return digitQuantisation(trainee, spec, *conversion.budget, conversion.method);
    }
    Quantisation quantisation = quantisationFor(spec, *trainee.encoding.inputFormat, trainee.parameters);
    trainee.parameters = calibrated(std::move(trainee.parameters), quantisation, trainee.features, trainee.encoding);
    if (const auto* const real = std::get_if<FloatNetwork>(&source); real != nullptr && givenBits(*real) == spec.bits) {
        adoptGrids(*real, trainee, quantisation);
    }
    return quantisation;
}

}  // namespace

Result<FoldResult> convertNetwork(const Network& source, const Dataset& dataset, int fold, const ModelSpec& spec,
                                  const Conversion& conversion, int epochs, const FitContext& context) {
    const RowList trainingRows = dataset.split.trainingRows(fold);
    Result<Trainee> trainee = traineeOf(source, spec, dataset, trainingRows);
    if (!trainee) {
        return FoldResult{.summary = {.failure = trainee.error().cause}};
    }
    std::optional<Quantisation> quantisation;
    if (!spec.isFloat()) {
        quantisation = quantise(*trainee, source, spec, conversion);
    }
    FoldResult result;
    if (conversion.method == ConversionMethod::FineTuned) {
        const Examples examples =
            makeExamples(dataset, trainee->encoding, trainingRows, dataset.split.validationRows(fold));
        const RecipeRules& rules = rulesOf(Recipe::Tuned);
        StepSettings settings = stepSettingsFor(rules, trainee->parameters, examples.training);
        settings.quantisation = quantisation;
        settings.classifies = dataset.image || trainee->encoding.softmax;
        LearningSchedule schedule = scheduleFor(rules, epochs, spec.training.patience.value_or(0));
        schedule.learningRate *= kFineTuningShare;
        schedule.mayKeepStart = true;
        Random random = Random(spec.training.seed).branch(fold);
        FitContext inUnits = context;
        inUnits.onEpoch = [&](EpochLosses losses) {
            const double square = settings.classifies ? 1 : std::pow(trainee->encoding.outputs.front().gain, 2);
            losses.training.firstTargetSquares *= square;
            losses.validation.firstTargetSquares *= square;
            context.onEpoch(losses);
        };
        std::optional<Fitted> tuned = TRY(fit(trainee->parameters, settings, examples, schedule, random, inUnits));
        if (!tuned) {
            return FoldResult{.summary = {.failure = "fine-tuning diverged"}};
        }
        if (trainee->encoding.softmax && tuned->parameters.back().weights != trainee->parameters.back().weights) {
            for (OutputScaling& output : trainee->encoding.outputs) {
                output = {.name = output.name};  // Training took the softmax of the results as they are.
            }
        }
        trainee->parameters = std::move(tuned->parameters);
        result.summary.trainings = 1;
    }
    if (conversion.budget) {
        result.summary.digits = digitStatistics(trainee->parameters, *quantisation, *conversion.budget);
    }
    result.network = toNetwork(trainee->parameters, quantisation, trainee->encoding);
    return result;
}

}  // namespace softsensor
