#include "search/space.h"

namespace softsensor {
namespace {

constexpr int kBitStep = 2;
constexpr int kMostDigits = 3;

void addIfSound(const ModelSpec& spec, std::vector<ModelSpec>& specs) {
    if (Result<ModelSpec> resolved = resolveSpec(spec)) {
        specs.push_back(*std::move(resolved));
    }
}

void addOtherWidths(const ModelSpec& spec, std::vector<ModelSpec>& specs) {
    const auto vary = [&](std::vector<int> WidthOverrides::*list, std::size_t layers) {
        for (std::size_t layer = 0; layer < layers; ++layer) {
            for (const int step : {-kBitStep, kBitStep}) {
                ModelSpec other = spec;
                (other.widths.*list).resize(layers, spec.bits);
                (other.widths.*list)[layer] += step;
                addIfSound(other, specs);
            }
        }
    };
    vary(&WidthOverrides::weightBits, spec.hidden.size() + 1);
    vary(&WidthOverrides::activationBits, spec.hidden.size());
}

}  // namespace

std::vector<ModelSpec> usualSpace(std::uint64_t seed) {
    const std::vector<std::vector<int>> shapes{{2},          {3},          {4},         {6},      {8},      {10},
                                               {16},         {24},         {32},        {64},     {4, 4},   {6, 4},
                                               {8, 8},       {10, 10},     {16, 8},     {16, 16}, {30, 30}, {60, 60},
                                               {10, 10, 10}, {30, 30, 30}, {60, 60, 60}};
    std::vector<ModelSpec> specs;
    for (const HistoryMode history : {HistoryMode::Auto, HistoryMode::None}) {
        for (const std::vector<int>& hidden : shapes) {
            for (const int bits : {8, 6, 5, 4, 3}) {
                addIfSound({.hidden = hidden, .bits = bits, .training = {.seed = seed, .history = history}}, specs);
            }
        }
    }
    return specs;
}

std::vector<ModelSpec> neighboursOf(const ModelRecord& model) {
    const ModelSpec& spec = model.spec;
    std::vector<ModelSpec> specs;
    if (!spec.isTrainedHere() || spec.training.recipe != Recipe::Tuned || spec.training.engine != Engine::Fused) {
        return specs;
    }
    for (const int sign : {-1, 1}) {
        ModelSpec other = spec;
        other.hidden.front() += sign * std::max(1, spec.hidden.front() / 4);
        addIfSound(other, specs);
    }
    addOtherWidths(spec, specs);
    if (spec.widths.weightBits.empty() && spec.widths.activationBits.empty()) {
        addIfSound({.hidden = spec.hidden, .bits = spec.bits + kBitStep, .training = spec.training}, specs);
        for (int digits = 1; digits <= kMostDigits; ++digits) {
            addIfSound({.hidden = spec.hidden,
                        .bits = spec.bits,
                        .conversion = Conversion{static_cast<std::uint64_t>(model.id), ConversionMethod::FineTuned,
                                                 DigitBudget{digits}}},
                       specs);
        }
    }
    return specs;
}

}  // namespace softsensor
