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

void absorb(LayerParameters& layer, const std::vector<InputChannel>& channels) {
    for (std::size_t neuron = 0; neuron < layer.weights.rows(); ++neuron) {
        std::vector<double> weights(channels.size());
        double bias = layer.biases[neuron];
        for (std::size_t index = 0; index < channels.size(); ++index) {
            bias += layer.weights(neuron, index) * channels[index].offset;
            for (const ChannelTerm& term : channels[index].terms) {
                weights[term.column] += layer.weights(neuron, index) * term.gain;
            }
        }
        layer.biases[neuron] = static_cast<float>(bias);
        std::ranges::transform(weights, layer.weights.row(neuron).begin(),
                               [](double weight) { return static_cast<float>(weight); });
    }
}

}  // namespace

Parameters randomParameters(const Samples& samples, std::span<const int> hidden, Random& random) {
    Parameters parameters;
    std::size_t inputs = samples.features.columns();
    for (std::size_t index = 0; index <= hidden.size(); ++index) {
        const std::size_t neurons = index < hidden.size() ? hidden[index] : samples.targets.columns();
        const auto draw = [&, bound = 1 / std::sqrt(static_cast<float>(inputs))] { return bound * random.symmetric(); };
        LayerParameters layer{.weights = Matrix<float>(neurons, inputs),
                              .biases = std::vector<float>(neurons),
                              .logWeightScales = std::vector<float>(neurons)};
        std::ranges::generate(layer.weights.cells(), draw);
        std::ranges::generate(layer.biases, draw);
        parameters.push_back(std::move(layer));
        inputs = neurons;
    }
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
    const Parameters start = randomParameters(examples_.training, hidden, random);
    const StepSettings settings = stepSettingsFor(rules_, start, examples_.training);
    const Schedule schedule = scheduleFor(rules_, epochs, patience);
    std::optional<Fitted> fitted =
        TRY(fit(start, settings, whitening_.empty() ? examples_ : whitened_, schedule, random, context));
    if (fitted && !whitening_.empty()) {
        absorb(fitted->parameters.front(), whitening_);
    }
    return fitted;
}

}  // namespace softsensor
