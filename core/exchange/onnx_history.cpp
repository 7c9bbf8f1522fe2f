#include "exchange/onnx_history.h"

#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "exchange/onnx_nodes.h"

namespace softsensor {
namespace {

constexpr const char* kFirstTensor = "history_input";

class HistoryWriter {
public:
    HistoryWriter(onnx::GraphProto& graph, std::span<const HistoryTap> taps) : graph_(graph), taps_(taps) {}

    /// In double precision, since a slow average's steps would be lost in a float.
    std::string averages() {
        Tensor rates = listOf(TapKind::Average, &HistoryTap::length);
        for (double& rate : rates.values) {
            rate = std::exp2(-rate);
        }
        const std::string samples = cast(sourcesOf(TapKind::Average), onnx::TensorProto::DOUBLE);
        const std::string first = node("Gather", {samples, constant({{}, {0}})});
        const std::string rate = constant(rates, onnx::TensorProto::DOUBLE);
        node("Scan", {first, samples});
        last().add_output("history_averages");
        setInteger(last(), "num_scan_inputs", 1);
        onnx::GraphProto& step = *addAttribute(last(), "body", onnx::AttributeProto::GRAPH).mutable_g();
        step.set_name("average_step");
        describeValue(*step.add_input(), "state", rates.sizes, onnx::TensorProto::DOUBLE);
        describeValue(*step.add_input(), "sample", rates.sizes, onnx::TensorProto::DOUBLE);
        addNode(step, "Sub", {"sample", "state"}, "gap");
        addNode(step, "Mul", {"gap", rate}, "change");
        addNode(step, "Add", {"state", "change"}, "next_state");
        addNode(step, "Identity", {"next_state"}, "average");
        for (const char* const output : {"next_state", "average"}) {
            describeValue(*step.add_output(), output, rates.sizes, onnx::TensorProto::DOUBLE);
        }
        return cast("history_averages", onnx::TensorProto::FLOAT);
    }

    std::string delays() {
        const std::string zero = constant({{}, {0}});
        const std::string count = node("Gather", {node("Shape", {kFirstTensor}), zero});
        const std::string rows =
            node("Unsqueeze", {node("Range", {zero, count, constant({{}, {1}})}), constant({{1}, {1}})});
        const std::string earlier = node("Sub", {rows, constant(listOf(TapKind::Delay, &HistoryTap::length))});
        return node("GatherElements", {sourcesOf(TapKind::Delay), node("Max", {earlier, zero})});
    }

    std::string node(const std::string& operation, const std::vector<std::string>& inputs) {
        return addNode(graph_, operation, inputs, fmt::format("history_{}", ++count_)).output(0);
    }

    std::string constant(const Tensor& tensor, TensorType type = onnx::TensorProto::INT64) {
        node("Constant", {});
        fillTensor(*addAttribute(last(), "value", onnx::AttributeProto::TENSOR).mutable_t(), tensor, type);
        return last().output(0);
    }

    std::string alongColumns(const std::string& operation, const std::vector<std::string>& inputs) {
        node(operation, inputs);
        setInteger(last(), "axis", 1);
        return last().output(0);
    }

    onnx::NodeProto& last() { return *graph_.mutable_node()->rbegin(); }

private:
    Tensor listOf(TapKind kind, int HistoryTap::*field) const {
        Tensor list;
        for (const HistoryTap& tap : taps_) {
            if (tap.kind == kind) {
                list.values.push_back(tap.*field);
            }
        }
        list.sizes = {std::ssize(list.values)};
        return list;
    }

    std::string sourcesOf(TapKind kind) {
        return alongColumns("Gather", {kFirstTensor, constant(listOf(kind, &HistoryTap::channel))});
    }

    std::string cast(const std::string& input, TensorType type) {
        node("Cast", {input});
        setInteger(last(), "to", type);
        return last().output(0);
    }

    onnx::GraphProto& graph_;
    std::span<const HistoryTap> taps_;
    int count_ = 0;
};

/// The first node's description is the number of channels, and then each tap's kind, channel and length.
std::pair<std::size_t, std::vector<HistoryTap>> readDescription(const onnx::NodeProto& node) {
    std::istringstream words(node.doc_string());
    words.imbue(std::locale::classic());
    std::size_t channels = 0;
    words >> channels;
    std::vector<HistoryTap> taps;
    std::string kind;
    for (HistoryTap tap; words >> kind >> tap.channel >> tap.length; taps.push_back(tap)) {
        tap.kind = parseName<TapKind>(kind).value_or(TapKind::Average);
    }
    return {channels, taps};
}

}  // namespace

void addHistoryNodes(onnx::GraphProto& graph, const std::string& input, std::size_t channels,
                     std::span<const HistoryTap> taps) {
    std::string description = std::to_string(channels);
    Tensor order{{static_cast<std::int64_t>(channels + taps.size())}, {}};
    for (std::size_t channel = 0; channel < channels; ++channel) {
        order.values.push_back(static_cast<double>(channel));
    }
    const auto averageCount = std::ranges::count(taps, TapKind::Average, &HistoryTap::kind);
    auto nextAverage = static_cast<double>(channels);
    double nextDelay = nextAverage + static_cast<double>(averageCount);
    for (const HistoryTap& tap : taps) {
        description += fmt::format(" {} {} {}", nameOf(tap.kind), tap.channel, tap.length);
        order.values.push_back(tap.kind == TapKind::Average ? nextAverage++ : nextDelay++);
    }
    addNode(graph, "Identity", {input}, kFirstTensor).set_doc_string(description);

    HistoryWriter writer(graph, taps);
    std::vector<std::string> parts{kFirstTensor};
    if (averageCount > 0) {
        parts.push_back(writer.averages());
    }
    if (averageCount < std::ssize(taps)) {
        parts.push_back(writer.delays());
    }
    writer.alongColumns("Gather", {writer.alongColumns("Concat", parts), writer.constant(order)});
    writer.last().set_output(0, kFeatureTensor);
}

void foldHistoryNodes(onnx::GraphProto& graph) {
    constexpr std::size_t kMostChannels = 1 << 20;
    auto& nodes = *graph.mutable_node();
    const auto first = std::find_if(nodes.begin(), nodes.end(), [](const onnx::NodeProto& node) {
        return node.input_size() == 1 && node.output_size() == 1 && node.output(0) == kFirstTensor;
    });
    if (first == nodes.end()) {
        return;
    }
    const auto [channels, taps] = readDescription(*first);
    if (channels > kMostChannels || !areSoundTaps(taps, channels)) {
        return;
    }
    onnx::GraphProto written;
    addHistoryNodes(written, first->input(0), channels, taps);
    const auto isSame = [](const onnx::NodeProto& one, const onnx::NodeProto& other) {
        return one.SerializeAsString() == other.SerializeAsString();
    };
    if (nodes.end() - first >= written.node_size() &&
        std::equal(written.node().begin(), written.node().end(), first, isSame)) {
        first->set_op_type(kHistoryOperator);
        first->set_output(0, kFeatureTensor);
        nodes.erase(first + 1, first + written.node_size());
    }
}

std::vector<HistoryTap> tapsOf(const onnx::NodeProto& node) {
    return readDescription(node).second;
}

}  // namespace softsensor
