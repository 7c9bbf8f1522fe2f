#include "train/float_phase.h"

#include <cmath>

#include "train/sampling.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

constexpr std::size_t kWhiteningRows = 10'000;

Samples whitened(const Samples& samples, const std::vector<InputChannel>& channels) {
    Samples result = samples;
    for (std::size_t row = 0; row < samples.count(); ++row) {
        std::ranges::transform(channels, result.features.row(row).begin(), [&](const InputChannel& channel) {
            double sum = channel.offset;
            for (const ChannelTerm& term : channel.terms) {
                sum += term.gain * samples.features(row, term.column);
            }
            return static_cast<float>(sum);
        });
    }
    return result;
}

}  // namespace

LayerParameters randomLayer(std::size_t neurons, std::size_t inputs, Random& random) {
    const auto draw = [&, bound = 1 / std::sqrt(static_cast<float>(inputs))] { return bound * random.symmetric(); };
    LayerParameters layer = zeroLayer(neurons, inputs);
    std::ranges::generate(layer.weights.cells(), draw);
    std::ranges::generate(layer.biases, draw);
    return layer;
}

Parameters randomParameters(std::size_t inputs, std::span<const int> hidden, std::size_t outputs, Random& random) {
    Parameters parameters;
    for (const std::size_t neurons : hidden) {
        parameters.push_back(randomLayer(neurons, std::exchange(inputs, neurons), random));
    }
    parameters.push_back(randomLayer(outputs, inputs, random));
    parameters.back().form.relu = false;
    return parameters;
}

FloatPhase::FloatPhase(const Examples& examples, const RecipeRules& rules) : examples_(examples), rules_(rules) {
    if (rules.whiteningShrinkage) {
        const RowList rows = thinned(allRows(examples.training.count()), kWhiteningRows);
        whitening_ = whiteningChannels(selectAs<double>(examples.training.features, rows), *rules.whiteningShrinkage);
        whitened_ = {whitened(examples.training, whitening_), whitened(examples.validation, whitening_)};
    }
}

Result<std::optional<Fitted>> FloatPhase::run(std::span<const int> hidden, int epochs, int patience, Random& random,
                                              const FitContext& context) const {
    const Parameters start =
        randomParameters(examples_.training.features.columns(), hidden, examples_.training.targets.columns(), random);
    const StepSettings settings = stepSettingsFor(rules_, start, examples_.training);
    const LearningSchedule schedule = scheduleFor(rules_, epochs, patience);
    std::optional<Fitted> fitted =
        TRY(fit(start, settings, whitening_.empty() ? examples_ : whitened_, schedule, random, context));
    if (fitted && !whitening_.empty()) {
        absorb(fitted->parameters.front(), whitening_);
    }
    return fitted;
}

}  // namespace softsensor
