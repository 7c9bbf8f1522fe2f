#include "exchange/network_chain.h"

#include <algorithm>
#include <numeric>

#include "base/values.h"

namespace softsensor {
namespace {

Tensor placesInOrder(Sizes sizes) {
    const std::size_t count = countOf(sizes);
    refuseUnless(count <= kMaxLayerValues, "a layer has over a million values");
    Tensor places{std::move(sizes), std::vector<double>(count)};
    std::iota(places.values.begin(), places.values.end(), 0);
    return places;
}

}  // namespace

NetworkChain::NetworkChain(const Sizes& input) : places_(placesInOrder(input)), pending_(places_.values.size()) {
    network_.inputStage.columns.resize(pending_.size());
    for (int column = 0; column < std::ssize(pending_); ++column) {
        network_.inputStage.channels.push_back({.terms = {{.column = column}}});
    }
}

bool NetworkChain::isPlain() const {
    return std::ranges::count(pending_, Affine{}) == std::ssize(pending_);
}

FloatDenseLayer* NetworkChain::openLayer() {
    const auto last = std::find_if(network_.layers.rbegin(), network_.layers.rend(), [](const FloatLayer& layer) {
        const auto* const pooling = std::get_if<Pooling>(&layer);
        return pooling == nullptr || pooling->kind != PoolKind::Maximum;
    });
    return last != network_.layers.rend() ? neuronsOf(*last) : nullptr;
}

void NetworkChain::scaleAndShift(const Tensor& gains, const Tensor& offsets) {
    refuseUnless(!network_.softmax, "it follows a Softmax");
    for (std::size_t index = 0; index < pending_.size(); ++index) {
        Affine& affine = pending_[static_cast<std::size_t>(places_.values[index])];
        affine = {gains.values[index] * affine.gain, gains.values[index] * affine.offset + offsets.values[index]};
    }
    if (isInInputStage()) {
        settleInputs();
    } else if (!layersHaveEnded_) {
        foldBackwards();
    }
}

bool NetworkChain::isInInputStage() const {
    return network_.layers.empty() && !network_.inputGrid && network_.history.empty() &&
           network_.channelLimit == FloatNetwork().channelLimit;
}

void NetworkChain::endInputStage() {
    const auto* const mixing =
        network_.layers.size() == 1 ? std::get_if<FloatDenseLayer>(&network_.layers[0]) : nullptr;
    if (mixing == nullptr) {
        return;
    }
    const FloatDenseLayer layer = *mixing;
    network_.layers.clear();
    refuseUnless(isInInputStage() && !layer.relu && !layer.outputGrid, "it does more than to scale the inputs");
    const std::vector<InputChannel> sources = std::exchange(network_.inputStage.channels, {});
    for (std::size_t neuron = 0; neuron < layer.biases.size(); ++neuron) {
        InputChannel channel{.offset = layer.biases[neuron]};
        for (std::size_t source = 0; source < sources.size(); ++source) {
            const double weight = layer.weights(neuron, source);
            channel.offset += weight * sources[source].offset;
            for (const ChannelTerm& term : weight != 0 ? sources[source].terms : std::vector<ChannelTerm>()) {
                channel.terms.push_back({term.column, weight * term.gain});
            }
        }
        network_.inputStage.channels.push_back(std::move(channel));
    }
}

void NetworkChain::limitInputs(double limit) {
    refuseUnless(isInInputStage(), "it does not follow the scaling of the inputs");
    network_.channelLimit = limit;
}

void NetworkChain::addHistory(std::vector<HistoryTap> taps) {
    refuseUnless(network_.layers.empty() && network_.history.empty() && isPlain() && places_.sizes.size() == 2 &&
                     std::ranges::is_sorted(places_.values) && areSoundTaps(taps, pending_.size()),
                 "it does not follow the scaling of the inputs");
    pending_.resize(pending_.size() + taps.size());
    places_ = placesInOrder({1, std::ssize(pending_)});
    network_.history = std::move(taps);
}

void NetworkChain::settleInputs() {
    for (std::size_t place = 0; place < pending_.size(); ++place) {
        const Affine affine = std::exchange(pending_[place], {});
        InputChannel& channel = network_.inputStage.channels[place];
        channel.offset = affine.gain * channel.offset + affine.offset;
        for (ChannelTerm& term : channel.terms) {
            term.gain *= affine.gain;
        }
    }
}

void NetworkChain::foldBackwards() {
    FloatDenseLayer* const layer = network_.layers.empty() ? nullptr : neuronsOf(network_.layers.back());
    if (layer == nullptr || layer->relu || layer->outputGrid) {
        return;
    }
    const std::size_t perMap = pending_.size() / layer->biases.size();
    for (std::size_t first = 0; first < pending_.size(); first += perMap) {
        if (!allEqual(std::span(pending_).subspan(first, perMap))) {
            return;
        }
    }
    for (std::size_t neuron = 0; neuron < layer->biases.size(); ++neuron) {
        const Affine& affine = pending_[neuron * perMap];
        layer->biases[neuron] = static_cast<float>(affine.gain * layer->biases[neuron] + affine.offset);
        for (float& weight : layer->weights.row(neuron)) {
            weight = static_cast<float>(affine.gain * weight);
        }
        if (layer->weightGrid && affine.gain > 0) {
            layer->weightGrid->scales[neuron] *= static_cast<float>(affine.gain);
        } else {
            layer->weightGrid.reset();
        }
    }
    std::ranges::fill(pending_, Affine{});
}

void NetworkChain::foldForwards(FloatDenseLayer& layer, std::size_t perMap, std::size_t columnsPerMap) {
    if (isPlain()) {
        return;
    }
    layer.weightGrid.reset();
    for (std::size_t map = 0; map * perMap < pending_.size(); ++map) {
        const std::span<const Affine> run = std::span(pending_).subspan(map * perMap, perMap);
        refuseUnless(allEqual(run), "its input is scaled differently within a map");
        for (std::size_t neuron = 0; neuron < layer.biases.size(); ++neuron) {
            for (float& weight : layer.weights.row(neuron).subspan(map * columnsPerMap, columnsPerMap)) {
                layer.biases[neuron] += static_cast<float>(weight * run.front().offset);
                weight = static_cast<float>(weight * run.front().gain);
            }
        }
    }
}

void NetworkChain::append(FloatLayer layer, bool isImage) {
    refuseUnless(!network_.softmax, "it follows a Softmax");
    refuseUnless(readsExactly(layer, pending_.size()), "its sizes do not fit its input");
    const ImageShape shape = outputOf(layer);
    places_ = placesInOrder(isImage ? Sizes{1, shape.maps, shape.height, shape.width} : Sizes{1, shape.maps});
    pending_.assign(shape.size(), {});
    network_.layers.push_back(std::move(layer));
}

void NetworkChain::addDense(FloatDenseLayer layer) {
    refuseUnless(layer.weights.columns() == pending_.size(), "its sizes do not fit its input");
    const Matrix<float> given = layer.weights;
    for (std::size_t neuron = 0; neuron < given.rows(); ++neuron) {
        for (std::size_t column = 0; column < given.columns(); ++column) {
            layer.weights(neuron, static_cast<std::size_t>(places_.values[column])) = given(neuron, column);
        }
    }
    foldForwards(layer, 1, 1);
    append(std::move(layer), /*isImage=*/false);
}

ImageShape NetworkChain::image() const {
    const Sizes& sizes = places_.sizes;
    refuseUnless((sizes.size() == 3 || sizes.size() == 4) && sizes[0] == 1,
                 "its input has neither one nor two dimensions");
    return {static_cast<int>(sizes[1]), sizes.size() == 4 ? static_cast<int>(sizes[2]) : 1,
            static_cast<int>(sizes.back())};
}

/// The inputs can be put in any order, as for an image whose colours come last.
void NetworkChain::requireOwnOrder(const Window& window) {
    refuseUnless(window.isSound(), "its window does not fit its input");
    if (network_.layers.empty() && network_.history.empty() && isPlain()) {
        const std::vector<InputChannel> given = network_.inputStage.channels;
        std::ranges::transform(places_.values, network_.inputStage.channels.begin(),
                               [&](double place) { return given[static_cast<std::size_t>(place)]; });
        return;
    }
    refuseUnless(std::ranges::is_sorted(places_.values) &&
                     (network_.layers.empty() || outputOf(network_.layers.back()) == window.input),
                 "its input was reshaped or transposed since the layer before");
}

void NetworkChain::addConvolution(const Window& window, FloatDenseLayer filters) {
    requireOwnOrder(window);
    refuseUnless(filters.weights.columns() == window.input.maps * window.area(), "its sizes do not fit its input");
    refuseUnless(
        !window.isPadded() || std::ranges::all_of(pending_, [](const Affine& affine) { return affine.offset == 0; }),
        "it pads an input that was shifted after its activation");
    foldForwards(filters, window.input.area(), window.area());
    append(Convolution<FloatDenseLayer>{window, std::move(filters)}, /*isImage=*/true);
}

void NetworkChain::addPooling(const Pooling& pooling) {
    const Window& window = pooling.window;
    requireOwnOrder(window);
    // A scaling that keeps the order of a map's values can wait until after the pooling.
    std::vector<Affine> later;
    for (std::size_t first = 0; first < pending_.size(); first += window.input.area()) {
        const Affine& affine = pending_[first];
        refuseUnless(
            allEqual(std::span(pending_).subspan(first, window.input.area())) &&
                (pooling.kind == PoolKind::Maximum ? affine.gain >= 0 : affine.offset == 0 || !window.isPadded()),
            "the scaling before it cannot be folded into a layer");
        later.insert(later.end(), window.positions(), affine);
    }
    append(pooling, /*isImage=*/true);
    pending_ = std::move(later);
}

void NetworkChain::addRelu() {
    FloatDenseLayer* const layer = openLayer();
    refuseUnless(layer != nullptr && isPlain() && !network_.softmax, "it does not follow a layer with weights");
    layer->relu = true;
}

void NetworkChain::addRounding(const QuantFormat& grid) {
    FloatDenseLayer* const layer = openLayer();
    std::optional<QuantFormat>& slot = layer != nullptr ? layer->outputGrid : network_.inputGrid;
    const bool roundsInputs = network_.layers.empty() && network_.history.empty();
    refuseUnless((layer != nullptr || roundsInputs) && isPlain() && !network_.softmax && slot.value_or(grid) == grid,
                 "it follows neither the input nor a layer with weights");
    slot = grid;
    if (layer != nullptr && grid.zeroPoint == grid.codes.min()) {
        layer->relu = true;  // Exporters leave the Relu out, as codes that start at zero have its effect.
    }
}

void NetworkChain::addSoftmax() {
    refuseUnless(!std::exchange(network_.softmax, true), "it follows a Softmax");
}

FloatNetwork NetworkChain::finish() && {
    refuseUnless(multiplicationsOf(network_.layers) > 0, "the model has no layer with weights");
    refuseUnless(std::ranges::is_sorted(places_.values), "the model's outputs are transposed");
    for (const Affine& affine : pending_) {
        network_.outputs.push_back({.gain = affine.gain, .offset = affine.offset});
    }
    return std::move(network_);
}

}  // namespace softsensor
