#include "search/grid.h"

#include <algorithm>
#include <charconv>
#include <span>

#include <fmt/core.h>

#include "data/text.h"

namespace softsensor {
namespace {

constexpr int kFewestLayers = 4;
constexpr int kLayersBesideHidden = 3;

std::vector<int> withoutRepeats(std::span<const int> values) {
    std::vector<int> distinct;
    for (const int value : values) {
        if (distinct.size() <= kMaxGridModels && std::ranges::count(distinct, value) == 0) {
            distinct.push_back(value);
        }
    }
    return distinct;
}

Result<std::vector<std::vector<int>>> shapesOf(const Grid& grid) {
    if (!grid.hidden.empty() || !grid.convolutions.empty()) {
        return std::vector<std::vector<int>>{grid.hidden};
    }
    std::vector<std::vector<int>> shapes;
    const std::vector<int> widths = withoutRepeats(grid.neurons);
    for (const int layers : withoutRepeats(grid.layers)) {
        if (layers < kFewestLayers || layers > kMaxHiddenLayers + kLayersBesideHidden) {
            return failUsage(fmt::format("{} layers are out of range", layers),
                             fmt::format("Choose {} to {}. As in the paper, 4 layers have one hidden layer.",
                                         kFewestLayers, kMaxHiddenLayers + kLayersBesideHidden));
        }
        for (const int neurons : widths) {
            shapes.emplace_back(layers - kLayersBesideHidden, neurons);
        }
    }
    return shapes;
}

}  // namespace

Grid paperGrid() {
    return {.layers = {4, 5, 6, 7}, .neurons = {10, 30, 60, 120}, .bits = {kFloatBits, 8, 6, 4}};
}

Grid lenetGrid() {
    return {.convolutions = {4, 12}};
}

Result<std::vector<ModelSpec>> expandGrid(const Grid& grid) {
    const auto shapes = TRY(shapesOf(grid));
    const std::vector<int> precisions = withoutRepeats(grid.bits);
    if (const std::size_t count = shapes.size() * precisions.size(); count == 0 || count > kMaxGridModels) {
        return failUsage(
            count == 0 ? "the grid has no model" : fmt::format("the grid has more than {} models", kMaxGridModels),
            "Give a few values each for layers, neurons and bits.");
    }
    if (grid.folds && *grid.folds < 1) {
        return failUsage(fmt::format("{} folds are too few", *grid.folds), "Train at least one.");
    }
    std::vector<ModelSpec> specs;
    for (const std::vector<int>& hidden : shapes) {
        for (const int bits : precisions) {
            specs.push_back(TRY(resolveSpec({.hidden = hidden,
                                             .bits = bits,
                                             .widths = grid.widths,
                                             .training = grid.training,
                                             .convolutions = grid.convolutions})));
        }
    }
    if (grid.baselineRestarts && grid.training.recipe != Recipe::Paper) {
        Grid baseline = grid;
        baseline.widths = {};
        baseline.training = {.recipe = Recipe::Paper, .seed = grid.training.seed, .restarts = grid.baselineRestarts};
        std::ranges::move(TRY(expandGrid(baseline)), std::back_inserter(specs));
    }
    return specs;
}

Result<std::vector<int>> parseIntegerList(std::string_view text) {
    constexpr std::string_view kSeparators = ",; \t";
    std::vector<int> values;
    for (std::size_t start = text.find_first_not_of(kSeparators); start != std::string_view::npos;) {
        const std::string_view item = text.substr(start, text.find_first_of(kSeparators, start) - start);
        const auto [end, status] = std::from_chars(item.begin(), item.end(), values.emplace_back());
        if (status != std::errc{} || end != item.end()) {
            return failUsage(inQuotes(item) + " is not a whole number", "Write a list such as 10, 30.");
        }
        start = text.find_first_not_of(kSeparators, start + item.size());
    }
    return values;
}

}  // namespace softsensor
