#include "search/grid.h"

#include <algorithm>
#include <charconv>
#include <span>

#include <fmt/format.h>

#include "base/text.h"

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

using Shapes = std::vector<std::vector<int>>;

std::vector<std::string_view> itemsOf(std::string_view list) {
    constexpr std::string_view kSeparators = ",; \t";
    std::vector<std::string_view> items;
    for (std::size_t start = list.find_first_not_of(kSeparators); start != std::string_view::npos;) {
        items.push_back(list.substr(start, list.find_first_of(kSeparators, start) - start));
        start = list.find_first_not_of(kSeparators, start + items.back().size());
    }
    return items;
}

std::optional<int> wholeNumber(std::string_view text) {
    int value = 0;
    const auto [end, status] = std::from_chars(text.begin(), text.end(), value);
    return status == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

Result<std::vector<int>> hiddenLayersOf(int layers, int neurons) {
    if (layers < kFewestLayers || layers > kMaxHiddenLayers + kLayersBesideHidden) {
        return failUsage(fmt::format("{} layers are out of range", layers),
                         fmt::format("Choose {} to {}. As in the paper, 4 layers have one hidden layer.", kFewestLayers,
                                     kMaxHiddenLayers + kLayersBesideHidden));
    }
    return std::vector(layers - kLayersBesideHidden, neurons);
}

Result<Shapes> parseShapes(std::string_view list) {
    Shapes shapes;
    for (const std::string_view item : itemsOf(list)) {
        const std::size_t times = std::min(item.find_first_of("xX"), item.size() - 1);
        const std::optional<int> layers = wholeNumber(item.substr(0, times));
        const std::optional<int> neurons = wholeNumber(item.substr(times + 1));
        if (!layers || !neurons) {
            return failUsage(inQuotes(item) + " is not a shape", "Write layers by neurons, such as 4x10, 5x30.");
        }
        if (const std::vector<int> shape = TRY(hiddenLayersOf(*layers, *neurons));
            shapes.size() <= kMaxGridModels && std::ranges::count(shapes, shape) == 0) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

Result<Shapes> shapesOf(const Grid& grid) {
    if (!grid.shapes.empty()) {
        return parseShapes(fmt::format("{}", fmt::join(grid.shapes, " ")));
    }
    if (!grid.hidden.empty() || !grid.convolutions.empty()) {
        return Shapes{grid.hidden};
    }
    Shapes shapes;
    const std::vector<int> widths = withoutRepeats(grid.neurons);
    for (const int layers : withoutRepeats(grid.layers)) {
        for (const int neurons : widths) {
            shapes.push_back(TRY(hiddenLayersOf(layers, neurons)));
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
    std::vector<int> values;
    for (const std::string_view item : itemsOf(text)) {
        const std::optional<int> value = wholeNumber(item);
        if (!value) {
            return failUsage(inQuotes(item) + " is not a whole number", "Write a list such as 10, 30.");
        }
        values.push_back(*value);
    }
    return values;
}

}  // namespace softsensor
