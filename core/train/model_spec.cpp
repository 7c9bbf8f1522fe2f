#include "train/model_spec.h"

#include <fmt/format.h>

#include "train/recipe.h"

namespace softsensor {
namespace {

constexpr int kMaxRestarts = 1000;
constexpr int kMaxEpochs = 1'000'000;

Result<void> requireWithin(std::string_view what, std::optional<std::int64_t> value, int lowest, int highest) {
    if (value && (*value < lowest || *value > highest)) {
        return failUsage(fmt::format("{} is {}", what, *value), fmt::format("Use {} to {}.", lowest, highest));
    }
    return {};
}

/// A list that only repeats `bits` says nothing, and is dropped.
Result<std::vector<int>> resolveWidths(const std::vector<int>& widths, std::string_view what, std::size_t count,
                                       int bits) {
    if (!widths.empty() && widths.size() != count) {
        return failUsage(fmt::format("the list of {} widths has {} entries for {} layers", what, widths.size(), count),
                         "Give one width for each, or none.");
    }
    for (const int width : widths) {
        TRY(requireWithin(fmt::format("the number of {} bits", what), width, kMinBits, kMaxBits));
    }
    return widths == std::vector<int>(count, bits) ? std::vector<int>() : widths;
}

Result<WidthOverrides> resolveWidths(const ModelSpec& spec) {
    if (spec.bits < kMinBits || spec.bits > kMaxBits) {
        return failUsage(fmt::format("the number of bits is {}", spec.bits),
                         fmt::format("Use {} to {}, or {} for FP32.", kMinBits, kMaxBits, kFloatBits));
    }
    WidthOverrides widths = spec.widths;
    TRY(requireWithin("the number of input bits", widths.inputBits, kMinBits, kMaxBits));
    TRY(requireWithin("the number of output bits", widths.outputBits, kMinBits, kMaxBits));
    widths.weightBits = TRY(resolveWidths(widths.weightBits, "weight", spec.hidden.size() + 1, spec.bits));
    widths.activationBits = TRY(resolveWidths(widths.activationBits, "activation", spec.hidden.size(), spec.bits));
    const RecipeRules& rules = rulesOf(spec.training.recipe);
    widths.outputBits = widths.outputBits.value_or(rules.outputBits.value_or(spec.bits));
    if (!rules.conditionsInputs) {
        widths.inputBits = widths.inputBits.value_or(spec.bits);
    }
    return widths;
}

}  // namespace

Result<ModelSpec> resolveSpec(const ModelSpec& spec) {
    TRY(requireWithin("the number of hidden layers", std::ssize(spec.hidden), 1, kMaxHiddenLayers));
    for (const int neurons : spec.hidden) {
        TRY(requireWithin("the number of neurons in a layer", neurons, 1, kMaxNeurons));
    }
    TRY(requireWithin("the number of restarts", spec.training.restarts, 1, kMaxRestarts));
    TRY(requireWithin("the number of epochs", spec.training.epochs, 1, kMaxEpochs));
    TRY(requireWithin("the patience", spec.training.patience, 0, kMaxEpochs));

    ModelSpec resolved = spec;
    resolved.widths = spec.isFloat() ? WidthOverrides() : TRY(resolveWidths(spec));
    const RecipeRules& rules = rulesOf(spec.training.recipe);
    TrainingSettings& training = resolved.training;
    training.history = training.history.value_or(rules.history);
    training.start = spec.isFloat() ? StartPoint::Scratch : training.start.value_or(rules.start);
    training.patience = training.patience.value_or(rules.patience);
    training.restarts = training.restarts ? training.restarts : rules.restarts;
    training.epochs = training.epochs ? training.epochs : rules.epochs;
    return resolved;
}

}  // namespace softsensor
