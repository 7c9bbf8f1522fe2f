#include "exchange/onnx_import.h"

#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/text.h"
#include "base/values.h"
#include "exchange/network_chain.h"
#include "exchange/onnx_constants.h"
#include "exchange/onnx_history.h"
#include "exchange/onnx_nodes.h"

namespace softsensor {
namespace {

constexpr std::size_t kMaxFoldedValues = 1 << 26;

Tensor filled(const Sizes& sizes, double value) {
    return Tensor{{}, {value}}.broadcastTo(sizes);
}

/// QONNX's Quant, but for its scale and zero point.
IntegerFormat codesOf(const Attributes& settings, const Operands& operands) {
    const double bits = operands[3].scalar();
    const std::string rounding = matchingKey(settings.text("rounding_mode", "ROUND"));
    refuseUnless(bits >= 2 && bits <= 32 && bits == std::floor(bits), "it has fewer than 2 bits, or more than 32");
    refuseUnless(rounding == "round" || rounding == "half_even", "it does not round to the nearest");
    return {static_cast<int>(bits), settings.integer("signed", 1) != 0};
}

/// ONNX lists the paddings of all beginnings, and then those of all ends. `earlierPads` are those of a Pad before.
Window windowOf(const Attributes& settings, const ImageShape& image, const Sizes& kernel, const Sizes& earlierPads) {
    const std::size_t rank = kernel.size();
    const Sizes steps = settings.integers("strides", Sizes(rank, 1));
    const Sizes ownPads = settings.integers("pads", Sizes(2 * rank, 0));
    const Sizes pads = earlierPads.empty() ? ownPads : earlierPads;
    const std::string automatic = settings.text("auto_pad", "NOTSET");
    refuseUnless((rank == 2 || (rank == 1 && image.height == 1)) && steps.size() == rank && pads.size() == 2 * rank,
                 "its window does not fit its input");
    refuseUnless(earlierPads.empty() || (ownPads == Sizes(2 * rank, 0) && !automatic.starts_with("SAME")),
                 "its input is padded twice");
    refuseUnless(settings.integers("dilations", Sizes(rank, 1)) == Sizes(rank, 1), "it is dilated");
    const auto along = [&](std::size_t axis, int length) {
        const auto narrow = [](std::int64_t value) {
            return static_cast<int>(std::clamp<std::int64_t>(value, -1, 1 << 20));
        };
        Stride stride{narrow(kernel[axis]), narrow(steps[axis]), narrow(pads[axis]), narrow(pads[rank + axis])};
        refuseUnless(stride.step > 0, "its stride is not positive");
        if (automatic.starts_with("SAME")) {
            const int padding = std::max(0, (length - 1) / stride.step * stride.step + stride.size - length);
            stride.padBefore = automatic == "SAME_UPPER" ? padding / 2 : padding - padding / 2;
            stride.padAfter = padding - stride.padBefore;
        }
        refuseUnless(settings.integer("ceil_mode", 0) == 0 ||
                         (length + stride.padBefore + stride.padAfter - stride.size) % stride.step == 0,
                     "it rounds its size up (ceil_mode)");
        return stride;
    };
    return {image, rank == 2 ? along(0, image.height) : Stride{}, along(rank - 1, image.width)};
}

/// Follows the one value that depends on the input, and works out all the others.
class GraphWalk {
public:
    GraphWalk(const onnx::GraphProto& graph, const onnx::ValueInfoProto& input, Sizes sizes)
        : samples_(std::max<std::int64_t>(std::exchange(sizes.front(), 1), 1)), chain_(sizes), head_(input.name()) {
        for (const onnx::TensorProto& tensor : graph.initializer()) {
            initialisers_[tensor.name()] = &tensor;
        }
        shapes_[head_] = sizes;
    }

    /// A Clip is known only as the limit that an export puts on the inputs.
    static bool knows(const onnx::NodeProto& node, bool isOwnFile) {
        return isFoldable(node.op_type()) ||
               (steps().contains(node.op_type()) && (isOwnFile || node.op_type() != "Clip"));
    }

    void visit(const onnx::NodeProto& node) {
        refuseUnless(node.output_size() > 0, "it has no output");
        if (node.op_type() == "Shape" && node.input_size() == 1 && shapes_.contains(node.input(0))) {
            const Tensor described{.sizes = shapes_[node.input(0)]};
            store(node.output(0), fold(node, Operands({&described})));
            return;
        }
        std::vector<const Tensor*> tensors;
        std::vector<int> variables;
        for (const std::string& name : node.input()) {
            if (shapes_.contains(name)) {
                variables.push_back(static_cast<int>(tensors.size()));
            }
            tensors.push_back(shapes_.contains(name) ? nullptr : constant(name));
        }
        if (variables.empty()) {
            foldConstants(node, Operands(tensors));
            return;
        }
        refuseUnless(variables.size() == 1 && node.input(variables[0]) == head_,
                     "it joins or starts a branch, and only a chain of layers can be imported");
        refuseUnless(variables[0] == 0 || isArithmetic(node.op_type()), "its first input is a constant");
        refuseUnless(pads_.empty() || node.op_type() == "Conv" || node.op_type() == "AveragePool", "it follows a Pad");
        advance(node, tensors, variables[0]);
        head_ = node.output(0);
        shapes_[head_] = chain_.places().sizes;
        if (head_ == kChannelTensor) {
            chain_.endInputStage();
        } else if (head_ == kScoreTensor) {
            chain_.endLayers();
        }
    }

    FloatNetwork finish(const onnx::GraphProto& graph) && {
        refuseUnless(graph.output_size() == 1 && graph.output(0).name() == head_ && pads_.empty(),
                     "the model has several outputs, or does not end with its last layer");
        return std::move(chain_).finish();
    }

private:
    using Step = void (GraphWalk::*)(const onnx::NodeProto&, const Operands&);

    static const std::map<std::string, Step>& steps() {
        static const std::map<std::string, Step> table{{"Gemm", &GraphWalk::dense},
                                                       {"MatMul", &GraphWalk::dense},
                                                       {"Conv", &GraphWalk::convolve},
                                                       {"MaxPool", &GraphWalk::pool},
                                                       {"AveragePool", &GraphWalk::pool},
                                                       {"GlobalMaxPool", &GraphWalk::pool},
                                                       {"GlobalAveragePool", &GraphWalk::pool},
                                                       {"BatchNormalization", &GraphWalk::normalise},
                                                       {"Relu", &GraphWalk::rectify},
                                                       {"Pad", &GraphWalk::pad},
                                                       {"Softmax", &GraphWalk::softmax},
                                                       {"Clip", &GraphWalk::limit},
                                                       {kHistoryOperator, &GraphWalk::remember},
                                                       {"Quant", &GraphWalk::round},
                                                       {"IntQuant", &GraphWalk::round}};
        return table;
    }

    /// Null for an input that is left out.
    const Tensor* constant(const std::string& name) {
        if (!constants_.contains(name) && initialisers_.contains(name)) {
            store(name, tensorOf(*initialisers_[name]));
        }
        refuseUnless(name.empty() || constants_.contains(name), "an input is missing");
        return name.empty() ? nullptr : &constants_[name];
    }

    void store(const std::string& name, Tensor tensor) {
        refuseUnless((foldedValues_ += tensor.values.size()) <= kMaxFoldedValues,
                     "the model has over 67 million constants");
        constants_[name] = std::move(tensor);
    }

    void foldConstants(const onnx::NodeProto& node, const Operands& operands) {
        if (isFoldable(node.op_type())) {
            if (rearranges(node.op_type()) && operands.has(0) && grids_.contains(node.input(0))) {
                const auto [bits, scales] = grids_[node.input(0)];
                grids_[node.output(0)] = {bits,
                                          fold(node, Operands({&scales, operands.has(1) ? &operands[1] : nullptr}))};
            }
            store(node.output(0), fold(node, operands));
            return;
        }
        refuseUnless(steps().at(node.op_type()) == &GraphWalk::round, "it does not depend on the model's input");
        const IntegerFormat codes = codesOf(Attributes(node), operands);
        const int narrowing = Attributes(node).integer("narrow", 0) != 0 ? 1 : 0;
        const auto lowest = static_cast<float>(codes.min() + (codes.isSigned ? narrowing : 0));
        const auto highest = static_cast<float>(codes.max() - (codes.isSigned ? 0 : narrowing));
        Tensor rounded = operands[0];
        Tensor scales = operands[1].broadcastTo(rounded.sizes);
        const Tensor zeros = operands[2].broadcastTo(rounded.sizes);
        for (std::size_t index = 0; index < rounded.values.size(); ++index) {
            // In FP32, as QONNX does it, since a tie may depend on that.
            const auto scale = static_cast<float>(scales.values[index]);
            const auto zero = static_cast<float>(zeros.values[index]);
            const float code = std::clamp(static_cast<float>(rounded.values[index]) / scale + zero, lowest, highest);
            rounded.values[index] = (std::nearbyint(code) - zero) * scale;
        }
        const bool isCentred = codes.isSigned && std::ranges::count(zeros.values, 0) == std::ssize(zeros.values);
        grids_[node.output(0)] = {codes.bits + (isCentred ? 0 : 1), std::move(scales)};
        store(node.output(0), std::move(rounded));
    }

    void advance(const onnx::NodeProto& node, std::vector<const Tensor*> tensors, int variable) {
        const std::string& operation = node.op_type();
        if (rearranges(operation)) {
            // A file made for a fixed number of samples may name that number.
            Tensor sizes = operation == "Reshape" && Operands(tensors).has(1) ? *tensors[1] : filled({}, 0);
            if (samples_ > 1 && sizes.values.front() == static_cast<double>(samples_)) {
                sizes.values.front() = 1;
                tensors[1] = &sizes;
            }
            tensors[0] = &chain_.places();
            chain_.rearrange(fold(node, Operands(tensors)));
        } else if (isArithmetic(operation)) {
            refuseUnless(tensors.size() == 2 && (operation != "Div" || variable == 0), "it divides by the input");
            refuseUnless(Attributes(node).find("axis") == nullptr, "it broadcasts as opsets before 7 did");
            // What is linear is known from its values at 0 and 1.
            const Tensor zeros = filled(chain_.places().sizes, 0);
            const Tensor ones = filled(zeros.sizes, 1);
            tensors[variable] = &zeros;
            const Tensor offsets = fold(node, Operands(tensors)).broadcastTo(zeros.sizes);
            tensors[variable] = &ones;
            const bool scales = operation == "Mul" || operation == "Div";
            chain_.scaleAndShift(scales ? fold(node, Operands(tensors)).broadcastTo(zeros.sizes)
                                        : filled(zeros.sizes, operation == "Sub" && variable == 1 ? -1 : 1),
                                 offsets);
        } else if (operation == "Cast") {
            const std::int64_t type = Attributes(node).integer("to", 0);
            refuseUnless(type == onnx::TensorProto::FLOAT || type == onnx::TensorProto::DOUBLE,
                         "its type is not supported");
        } else {
            refuseUnless(steps().contains(operation), "it is supported only on constants");
            (this->*steps().at(operation))(node, Operands(std::move(tensors)));
        }
    }

    /// `arrange` gives a tensor of the weights' sizes a row for each neuron.
    template <typename Arrange>
    FloatDenseLayer neuronsOf(const onnx::NodeProto& node, const Operands& operands, const Arrange& arrange) {
        const Tensor& weights = arrange(operands[1]);
        const auto neurons = static_cast<std::size_t>(weights.sizes.front());
        FloatDenseLayer layer{.weights = {neurons, weights.values.size() / neurons},
                              .biases = std::vector<float>(neurons)};
        const Attributes settings(node);
        const double gain = settings.real("alpha", 1);
        std::ranges::transform(weights.values, layer.weights.cells().begin(),
                               [&](double x) { return float(gain * x); });
        if (operands.has(2)) {
            std::ranges::transform(operands[2].broadcastTo({weights.sizes.front()}).values, layer.biases.begin(),
                                   [beta = settings.real("beta", 1)](double x) { return float(beta * x); });
        }
        if (const auto grid = grids_.find(node.input(1)); grid != grids_.end() && gain > 0 && grid->second.bits <= 16) {
            const Tensor scales = arrange(grid->second.scales.broadcastTo(operands[1].sizes));
            layer.weightGrid = {.bits = grid->second.bits};
            for (std::size_t neuron = 0; neuron < neurons && layer.weightGrid; ++neuron) {
                const auto row =
                    std::span(scales.values).subspan(neuron * layer.weights.columns(), layer.weights.columns());
                layer.weightGrid->scales.push_back(static_cast<float>(gain * row.front()));
                if (!(row.front() > 0) || !allEqual(row)) {
                    layer.weightGrid.reset();
                }
            }
        }
        return layer;
    }

    void dense(const onnx::NodeProto& node, const Operands& operands) {
        const Attributes settings(node);
        Sizes sizes = chain_.places().sizes;
        refuseUnless(operands[1].sizes.size() == 2 && settings.integer("transA", 0) == 0 && !sizes.empty() &&
                         countOf(sizes) == static_cast<std::size_t>(sizes.back()),
                     "it is not a fully connected layer on one row of values");
        chain_.addDense(neuronsOf(node, operands, [&](const Tensor& tensor) {
            return settings.integer("transB", 0) != 0 ? tensor : tensor.transposed({});
        }));
        sizes.back() = chain_.places().sizes.back();
        chain_.rearrange(chain_.places().reshaped(sizes));
    }

    /// A window of one dimension works on an image that is one line high.
    void keepRank(std::size_t rank) {
        const Sizes& sizes = chain_.places().sizes;
        chain_.rearrange(chain_.places().reshaped(rank == 3 ? Sizes{1, sizes[1], sizes[3]} : sizes));
    }

    void convolve(const onnx::NodeProto& node, const Operands& operands) {
        const Sizes& sizes = operands[1].sizes;
        const ImageShape image = chain_.image();
        refuseUnless(Attributes(node).integer("group", 1) == 1, "it is grouped or depthwise");
        refuseUnless(sizes.size() == chain_.places().sizes.size(), "its sizes do not fit its input");
        chain_.addConvolution(
            windowOf(Attributes(node), image, {sizes.begin() + 2, sizes.end()}, std::exchange(pads_, {})),
            neuronsOf(node, operands, std::identity()));
        keepRank(sizes.size());
    }

    void pool(const onnx::NodeProto& node, const Operands&) {
        const Attributes settings(node);
        const ImageShape image = chain_.image();
        const Sizes sizes = chain_.places().sizes;
        const Sizes kernel = node.op_type().starts_with("Global") ? Sizes(sizes.begin() + 2, sizes.end())
                                                                  : settings.integers("kernel_shape");
        const Pooling pooling{windowOf(settings, image, kernel, pads_),
                              node.op_type().ends_with("MaxPool") ? PoolKind::Maximum : PoolKind::Average};
        refuseUnless(pooling.kind == PoolKind::Maximum || !pooling.window.isPadded() ||
                         !std::exchange(pads_, {}).empty() || settings.integer("count_include_pad", 0) != 0,
                     "it leaves its padding out of the count");
        chain_.addPooling(pooling);
        keepRank(sizes.size());
    }

    void normalise(const onnx::NodeProto& node, const Operands& operands) {
        const Sizes& sizes = chain_.places().sizes;
        refuseUnless(sizes.size() >= 2 && Attributes(node).integer("training_mode", 0) == 0, "it is in training mode");
        Sizes perMap(sizes.size() - 1, 1);
        perMap.front() = sizes[1];
        const auto spread = [&](std::size_t input) { return operands[input].reshaped(perMap).broadcastTo(sizes); };
        Tensor gains = spread(1);
        Tensor offsets = spread(2);
        const Tensor means = spread(3);
        const Tensor variances = spread(4);
        const double epsilon = Attributes(node).real("epsilon", 1e-5);
        for (std::size_t index = 0; index < gains.values.size(); ++index) {
            gains.values[index] /= std::sqrt(variances.values[index] + epsilon);
            offsets.values[index] -= gains.values[index] * means.values[index];
        }
        chain_.scaleAndShift(gains, offsets);
    }

    /// The window that follows takes the padding over.
    void pad(const onnx::NodeProto& node, const Operands& operands) {
        const Attributes settings(node);
        const Sizes pads = operands.has(1) ? operands[1].integers() : settings.integers("pads");
        if (std::ranges::count(pads, 0) == std::ssize(pads)) {
            return;
        }
        const std::size_t rank = chain_.places().sizes.size();
        refuseUnless(settings.text("mode", "constant") == "constant" && !operands.has(3) &&
                         (operands.has(2) ? operands[2].scalar() : settings.real("value", 0)) == 0 && rank > 2 &&
                         pads.size() == 2 * rank && (pads[0] | pads[1] | pads[rank] | pads[rank + 1]) == 0,
                     "it does more than to put zeros around an image");
        pads_.assign(&pads[2], &pads[rank]);
        pads_.insert(pads_.end(), &pads[rank + 2], pads.data() + pads.size());
    }

    void rectify(const onnx::NodeProto&, const Operands&) { chain_.addRelu(); }

    void limit(const onnx::NodeProto&, const Operands& operands) {
        refuseUnless(operands[1].scalar() == -operands[2].scalar(), "its limits differ in size");
        chain_.limitInputs(operands[2].scalar());
    }

    void remember(const onnx::NodeProto& node, const Operands&) { chain_.addHistory(tapsOf(node)); }

    void softmax(const onnx::NodeProto& node, const Operands&) {
        const Sizes& sizes = chain_.places().sizes;
        const Attributes settings(node);
        // Operator sets differ in the default axis, which matters only beyond two dimensions.
        refuseUnless((sizes.size() <= 2 || settings.find("axis") != nullptr) &&
                         std::size_t(sizes[axisOf(settings.integer("axis", -1), sizes.size())]) == countOf(sizes),
                     "it does not cover all the outputs");
        chain_.addSoftmax();
    }

    void round(const onnx::NodeProto& node, const Operands& operands) {
        const Attributes settings(node);
        const double zeroPoint = operands[2].scalar();
        refuseUnless(settings.integer("narrow", 0) == 0, "it gives activations a narrow range");
        refuseUnless(std::abs(zeroPoint) < 1e6 && zeroPoint == std::floor(zeroPoint), "its zero point is not a code");
        const QuantFormat grid{codesOf(settings, operands), operands[1].scalar(), static_cast<std::int32_t>(zeroPoint)};
        refuseUnless(grid.isSound(), "it gives activations over 16 bits, or no valid scale");
        chain_.addRounding(grid);
    }

    struct ConstantGrid {
        int bits = 0;
        Tensor scales;  // Of each value.
    };

    std::int64_t samples_;
    NetworkChain chain_;
    std::string head_;
    std::map<std::string, Sizes> shapes_;  // Of the values that depend on the input.
    std::map<std::string, const onnx::TensorProto*> initialisers_;
    std::map<std::string, Tensor> constants_;
    std::map<std::string, ConstantGrid> grids_;
    Sizes pads_;
    std::size_t foldedValues_ = 0;
};

GraphWalk startWalk(const onnx::GraphProto& graph) {
    std::map<std::string, const onnx::ValueInfoProto*> inputs;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        inputs[input.name()] = &input;
    }
    for (const onnx::TensorProto& tensor : graph.initializer()) {
        inputs.erase(tensor.name());
    }
    refuseUnless(inputs.size() == 1, "the model does not have exactly one input");
    const onnx::ValueInfoProto& input = *inputs.begin()->second;
    Sizes sizes;
    for (const auto& dimension : input.type().tensor_type().shape().dim()) {
        sizes.push_back(dimension.dim_value());
    }
    refuseUnless(!sizes.empty(), "the model's input has no shape");
    if (sizes.size() == 1) {
        sizes.insert(sizes.begin(), 1);
    }
    return {graph, input, sizes};
}

}  // namespace

Result<FloatNetwork> importOnnx(const std::string& file, std::string_view bytes) {
    onnx::ModelProto model = TRY(parseOnnx(file, bytes));
    foldHistoryNodes(*model.mutable_graph());
    const char* const remedy =
        "Export a chain of Gemm, MatMul, Conv, pooling, BatchNormalization and Relu. "
        "The weights of any model can still be approximated in its file.";
    std::set<std::string> unknown;
    for (const onnx::NodeProto& node : model.graph().node()) {
        const bool isStandard =
            node.domain().empty() || node.domain() == "ai.onnx" || node.op_type().ends_with("Quant");
        if (!isStandard || !GraphWalk::knows(node, model.producer_name() == kProducer)) {
            unknown.insert(printable(isStandard ? node.op_type() : node.domain() + "." + node.op_type()));
        }
    }
    if (!unknown.empty()) {
        return failAt({file},
                      fmt::format("the operator{} {} cannot be imported", unknown.size() > 1 ? "s" : "",
                                  fmt::join(unknown, ", ")),
                      remedy);
    }
    std::string place;
    try {
        GraphWalk walk = startWalk(model.graph());
        for (const onnx::NodeProto& node : model.graph().node()) {
            place = fmt::format("the {} that gives {} cannot be imported: ", node.op_type(),
                                inQuotes(printable(node.output_size() > 0 ? node.output(0) : "")));
            walk.visit(node);
        }
        place.clear();
        FloatNetwork network = std::move(walk).finish(model.graph());
        const auto isFinite = [](const OutputScaling& output) { return std::isfinite(output.gain + output.offset); };
        refuseUnless(validate(network) && std::ranges::all_of(network.outputs, isFinite),
                     "the model holds numbers that are not finite");
        return network;
    } catch (const Refusal& refusal) {
        return failAt({file}, place + refusal.what(), remedy);
    }
}

}  // namespace softsensor
