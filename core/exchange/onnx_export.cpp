#include "exchange/onnx_export.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "base/values.h"
#include "base/version.h"
#include "exchange/onnx_history.h"
#include "exchange/onnx_nodes.h"

namespace softsensor {
namespace {

constexpr const char* kQonnxDomain = "qonnx.custom_op.general";
constexpr int kOperatorSet = 13;
constexpr int kFileVersion = 7;  // The one that came with that operator set.

/// Quant rounds ties to even, and we round them up. This part of a sum's step lifts a tie, and no other result.
double tieBreaker(const Requantiser& requantiser) {
    const Requantiser reduced = requantiser.reduced();
    return reduced.shift > 0 && reduced.multiplier > 0 ? 0.25 / reduced.multiplier : 0;
}

/// Gives the real form of a layer the grids that its codes lie on.
void addGrids(const DenseLayer& codes, const QuantFormat& input, FloatDenseLayer& real) {
    const auto [lowest, highest] = std::ranges::minmax(codes.weights.cells());
    const std::int64_t zero = codes.weightZeroPoint;
    // Without a zero point, which FINN does not take.
    real.weightGrid = {.bits = std::max(codes.weightFormat.bits, signedBitsFor(lowest - zero, highest - zero))};
    real.outputGrid = codes.output;
    for (std::size_t neuron = 0; neuron < codes.outputCount(); ++neuron) {
        const Requantiser& requantiser = codes.requantisers[neuron];
        const double sumScale =
            std::ldexp(std::max(requantiser.multiplier, 1) * codes.output.scale, -requantiser.shift);
        real.weightGrid->scales.push_back(static_cast<float>(sumScale / input.scale));
        real.biases[neuron] += static_cast<float>(sumScale * tieBreaker(requantiser));
    }
}

FloatNetwork onGrids(const QuantizedNetwork& network) {
    FloatNetwork real = unrounded(network);
    real.inputGrid = network.inputFormat;
    for (std::size_t index = 0; index < network.layers.size(); ++index) {
        if (const DenseLayer* const codes = neuronsOf(network.layers[index])) {
            addGrids(*codes, network.formatBefore(index), *neuronsOf(real.layers[index]));
        }
    }
    return real;
}

Sizes sizesOf(const ImageShape& image) {
    return {image.maps, image.height, image.width};
}

/// A scalar if all its values are the same.
Tensor compact(Tensor tensor) {
    return allEqual(tensor.values) ? Tensor{{}, {tensor.values.front()}} : tensor;
}

bool mixesColumns(const InputStage& stage) {
    int column = 0;
    return stage.channels.size() != stage.columns.size() ||
           !std::ranges::all_of(stage.channels, [&](const InputChannel& channel) {
               return channel.terms.size() == 1 && channel.terms.front().column == column++;
           });
}

/// Appends operations that each take the result of the one before.
class ChainWriter {
public:
    /// `rows` is negative for any number. `sizes` are those of one row.
    ChainWriter(onnx::GraphProto& graph, std::int64_t rows, Sizes sizes)
        : graph_(graph), rows_(rows), sizes_(std::move(sizes)) {
        describeValue(*graph_.add_input(), head_, withRows(sizes_));
    }

    void scaleInputs(const InputStage& stage) {
        // A reading far from zero would lose its digits in a float if it were scaled first.
        const bool shifts = std::ranges::any_of(stage.channels, [](const auto& each) { return each.offset != 0; });
        std::vector<double> centres;
        for (const InputColumn& column : stage.columns) {
            centres.push_back(shifts ? static_cast<float>(column.lowest / 2 + column.highest / 2) : 0);
        }
        const bool mixes = mixesColumns(stage);
        const auto channels = std::ssize(stage.channels);
        Tensor gains{{mixes ? std::ssize(stage.columns) : 1, channels}, {}};
        gains.values.resize(gains.sizes[0] * channels);
        std::vector<double> offsets;
        for (const InputChannel& channel : stage.channels) {
            double offset = channel.offset;
            for (const ChannelTerm& term : channel.terms) {
                gains.values[(mixes ? term.column * channels : 0) + offsets.size()] += term.gain;
                offset += term.gain * centres[term.column];
            }
            offsets.push_back(offset);
        }
        applyToEach("Sub", centres, 0);
        if (mixes) {
            sizes_ = {channels};
            apply("MatMul", {constant(gains)});
        } else {
            applyToEach("Mul", gains.values, 1);
        }
        applyToEach("Add", offsets, 0);
        nameResult(kChannelTensor);
    }

    void limit(double highest) { apply("Clip", {scalar(-highest), scalar(highest)}); }

    void round(const QuantFormat& grid) {
        makeQuant(apply("Quant", {scalar(grid.scale), scalar(grid.zeroPoint), scalar(grid.codes.bits)}), grid.codes);
        grid_ = grid;
    }

    void remember(std::span<const HistoryTap> taps) {
        addHistoryNodes(graph_, head_, sizes_.front(), taps);
        sizes_.front() += std::ssize(taps);
        advanceTo(kFeatureTensor);
    }

    void addNeurons(const FloatDenseLayer& neurons, const Window* window) {
        const auto count = static_cast<std::int64_t>(neurons.weights.rows());
        const auto columns = static_cast<std::int64_t>(neurons.weights.columns());
        const Tensor weights{{count, columns}, {neurons.weights.cells().begin(), neurons.weights.cells().end()}};
        const Tensor biases{{count}, {neurons.biases.begin(), neurons.biases.end()}};
        if (window != nullptr) {
            const Sizes filters{count, window->input.maps, window->down.size, window->across.size};
            slide("Conv", *window, static_cast<int>(count),
                  {weightsOf(neurons, weights.reshaped(filters), {count, 1, 1, 1}), constant(biases)});
        } else {
            // hls4ml and FINN take no Gemm.
            reshape({columns});
            sizes_ = {count};
            apply("MatMul", {weightsOf(neurons, weights.transposed({}), {1, count})});
            apply("Add", {constant(biases)});
        }
        if (neurons.relu) {
            apply("Relu", {});
        }
        if (neurons.outputGrid) {
            round(*neurons.outputGrid);
        }
    }

    void addPooling(const Pooling& pooling, bool keepsCodes) {
        const Window& window = pooling.window;
        if (pooling.kind == PoolKind::Maximum) {
            slide("MaxPool", window, window.input.maps, {});
            return;
        }
        setInteger(slide("AveragePool", window, window.input.maps, {}), "count_include_pad", 1);
        if (keepsCodes) {
            const Requantiser divider = averagingNeuron(window, grid_).requantisers.front();
            const double factor = std::ldexp(divider.multiplier, -divider.shift);
            applyToEach("Mul", {factor * static_cast<double>(window.area())}, 1);
            applyToEach("Add", {grid_.scale * factor * tieBreaker(divider)}, 0);
            round(grid_);
        }
    }

    void scaleOutputs(std::span<const OutputScaling> outputs, bool softmax) {
        std::vector<double> gains;
        std::vector<double> offsets;
        for (const OutputScaling& output : outputs) {
            gains.push_back(output.gain);
            offsets.push_back(output.offset);
        }
        reshape({std::ssize(outputs)});
        nameResult(kScoreTensor);
        applyToEach("Mul", gains, 1);
        applyToEach("Add", offsets, 0);
        if (softmax) {
            setInteger(apply("Softmax", {}), "axis", 1);
        }
        nameResult("predictions");
        graph_.mutable_output()->AddAllocated(graph_.mutable_value_info()->ReleaseLast());
    }

private:
    Sizes withRows(Sizes sizes) const {
        sizes.insert(sizes.begin(), rows_);
        return sizes;
    }

    std::string freshName(const std::string& kind) { return fmt::format("{}_{}", kind, ++count_); }

    std::string constant(const Tensor& tensor, TensorType type = onnx::TensorProto::FLOAT) {
        onnx::TensorProto& proto = *graph_.add_initializer();
        proto.set_name(freshName("constant"));
        fillTensor(proto, tensor, type);
        return proto.name();
    }

    std::string scalar(double value) { return constant({{}, {value}}); }

    /// QONNX's tools need the sizes of every value, and ONNX cannot infer them past a Quant.
    void advanceTo(const std::string& name) { describeValue(*graph_.add_value_info(), head_ = name, withRows(sizes_)); }

    /// The result has the present sizes.
    onnx::NodeProto& apply(const std::string& operation, std::vector<std::string> operands) {
        operands.insert(operands.begin(), head_);
        advanceTo(freshName(operation));
        return addNode(graph_, operation, operands, head_);
    }

    /// Does nothing before the first operation.
    void nameResult(const char* name) {
        if (graph_.node_size() > 0) {
            graph_.mutable_node()->rbegin()->set_output(0, head_ = name);
            graph_.mutable_value_info()->rbegin()->set_name(name);
        }
    }

    void applyToEach(const char* operation, const std::vector<double>& values, double neutral) {
        if (std::ranges::count(values, neutral) < std::ssize(values)) {
            apply(operation, {constant(compact({sizes_, values}))});
        }
    }

    void reshape(Sizes sizes) {
        if (std::exchange(sizes_, sizes) != sizes) {
            const Sizes target = withRows(sizes);
            const Tensor list{{std::ssize(target)}, {target.begin(), target.end()}};
            apply("Reshape", {constant(list, onnx::TensorProto::INT64)});
        }
    }

    onnx::NodeProto& slide(const char* operation, const Window& window, int maps, std::vector<std::string> operands) {
        reshape(sizesOf(window.input));
        sizes_ = sizesOf(window.output(maps));
        onnx::NodeProto& node = apply(operation, std::move(operands));
        const Stride& down = window.down;
        const Stride& across = window.across;
        setIntegers(node, "kernel_shape", {down.size, across.size});
        setIntegers(node, "strides", {down.step, across.step});
        setIntegers(node, "pads", {down.padBefore, across.padBefore, down.padAfter, across.padAfter});
        if (node.op_type() == "Conv") {
            setIntegers(node, "dilations", {1, 1});  // The defaults, which QONNX's tools do not assume.
            setInteger(node, "group", 1);
        }
        return node;
    }

    static void makeQuant(onnx::NodeProto& node, const IntegerFormat& codes) {
        node.set_domain(kQonnxDomain);
        setInteger(node, "signed", codes.isSigned ? 1 : 0);
        setInteger(node, "narrow", 0);
        addAttribute(node, "rounding_mode", onnx::AttributeProto::STRING).set_s("ROUND");
    }

    std::string weightsOf(const FloatDenseLayer& neurons, const Tensor& weights, const Sizes& perNeuron) {
        const std::optional<WeightGrid>& grid = neurons.weightGrid;
        if (!grid) {
            return constant(weights);
        }
        const Tensor scales = compact({perNeuron, {grid->scales.begin(), grid->scales.end()}});
        std::string name = freshName("weights");
        makeQuant(addNode(graph_, "Quant", {constant(weights), constant(scales), scalar(0), scalar(grid->bits)}, name),
                  {.bits = grid->bits});
        describeValue(*graph_.add_value_info(), name, weights.sizes);
        return name;
    }

    onnx::GraphProto& graph_;
    std::int64_t rows_;
    Sizes sizes_;
    std::string head_ = "readings";
    QuantFormat grid_;  // The last that the values were rounded to.
    int count_ = 0;
};

void writeGraph(onnx::GraphProto& graph, const FloatNetwork& network, std::int64_t rows, bool keepsCodes) {
    const Window* const first = windowOf(network.layers.front());
    const bool takesImages = first != nullptr && network.history.empty() && !mixesColumns(network.inputStage);
    ChainWriter chain(graph, rows, takesImages ? sizesOf(first->input) : Sizes{std::ssize(network.inputStage.columns)});
    chain.scaleInputs(network.inputStage);
    if (network.channelLimit < std::numeric_limits<float>::max()) {
        chain.limit(network.channelLimit);
    }
    if (network.inputGrid) {
        chain.round(*network.inputGrid);
    }
    if (!network.history.empty()) {
        chain.remember(network.history);
    }
    for (const FloatLayer& layer : network.layers) {
        if (const FloatDenseLayer* const neurons = neuronsOf(layer)) {
            chain.addNeurons(*neurons, windowOf(layer));
        } else {
            chain.addPooling(std::get<Pooling>(layer), keepsCodes);
        }
    }
    chain.scaleOutputs(network.outputs, network.softmax);
}

template <typename Signal>
void addNames(onnx::ModelProto& model, const char* key, const std::vector<Signal>& signals) {
    onnx::StringStringEntryProto& entry = *model.add_metadata_props();
    entry.set_key(key);
    for (const Signal& signal : signals) {
        entry.mutable_value()->append(printable(signal.name)).append("\n");
    }
}

void addOperatorSet(onnx::ModelProto& model, const char* domain, int version) {
    onnx::OperatorSetIdProto& set = *model.add_opset_import();
    set.set_domain(domain);
    set.set_version(version);
}

}  // namespace

bool needsQonnx(const Network& network) {
    const auto* const real = std::get_if<FloatNetwork>(&network);
    return real == nullptr || real->inputGrid || std::ranges::any_of(real->layers, [](const FloatLayer& layer) {
               const FloatDenseLayer* const neurons = neuronsOf(layer);
               return neurons != nullptr && (neurons->weightGrid || neurons->outputGrid);
           });
}

Result<void> checkOnnxExport(const Network& network) {
    const std::vector<HistoryTap>& history = historyOf(network);
    if (needsQonnx(network) && !history.empty()) {
        return fail(fmt::format("the model has history ({}), which hls4ml and FINN cannot read from QONNX",
                                describeHistory(history)),
                    "Train it with the history set to none, or export it as C or VHDL, which keep it.");
    }
    return {};
}

Result<std::string> exportOnnx(const Network& network, const std::string& title) {
    TRY(checkOnnxExport(network));
    const auto* const quantized = std::get_if<QuantizedNetwork>(&network);
    const FloatNetwork real = quantized != nullptr ? onGrids(*quantized) : std::get<FloatNetwork>(network);
    const bool isQonnx = needsQonnx(network);
    onnx::ModelProto model;
    model.set_ir_version(kFileVersion);
    model.set_producer_name(kProducer);
    model.set_producer_version(programVersion());
    model.set_doc_string(printable(title) + (real.history.empty() ? "" : ". Give it a whole record, in time order."));
    addNames(model, "readings", real.inputStage.columns);
    addNames(model, "predictions", real.outputs);
    addOperatorSet(model, "", kOperatorSet);
    if (isQonnx) {
        addOperatorSet(model, kQonnxDomain, 1);
    }
    model.mutable_graph()->set_name("soft_sensor");
    // QONNX's tools take no size that is left open.
    writeGraph(*model.mutable_graph(), real, isQonnx ? 1 : -1, quantized != nullptr);
    return model.SerializeAsString();
}

bool isOwnOnnx(std::string_view bytes) {
    return parseOnnx({}, bytes)
        .map([](const onnx::ModelProto& model) { return model.producer_name() == kProducer; })
        .value_or(false);
}

}  // namespace softsensor
