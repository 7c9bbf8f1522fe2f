#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "exchange/file_approximation.h"
#include "exchange/onnx_constants.h"
#include "exchange/onnx_nodes.h"

namespace softsensor {
namespace {

/// Finds the weights of a graph and of all the graphs inside it.
class WeightFinder {
public:
    void search(onnx::GraphProto& graph) {
        for (onnx::TensorProto& tensor : *graph.mutable_initializer()) {
            tensors_[tensor.name()] = {tensor.name(), &tensor};
        }
        for (onnx::NodeProto& node : *graph.mutable_node()) {
            visit(node);
        }
    }

    struct Named {
        std::string name;
        onnx::TensorProto* tensor = nullptr;
    };
    /// In the order of their first use.
    std::vector<Named> weights;

private:
    void visit(onnx::NodeProto& node) {
        for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
            if (attribute.has_g()) {
                search(*attribute.mutable_g());
            } else if (node.op_type() == "Constant" && attribute.has_t() && node.output_size() == 1) {
                tensors_[node.output(0)] = {node.output(0), attribute.mutable_t()};
            }
        }
        const bool passesOn = rearranges(node.op_type()) || node.op_type() == "Cast";
        if (passesOn && node.input_size() > 0 && node.output_size() > 0 && tensors_.contains(node.input(0))) {
            tensors_[node.output(0)] = tensors_[node.input(0)];
        }
        // A recurrent layer's fourth input is its biases.
        static const std::map<std::string, int> kFactorCounts{{"Conv", 2},      {"ConvTranspose", 2}, {"Gemm", 2},
                                                              {"MatMul", 2},    {"Einsum", 8},        {"LSTM", 3},
                                                              {"GRU", 3},       {"RNN", 3},           {"FusedConv", 2},
                                                              {"FusedGemm", 2}, {"FusedMatMul", 2},   {"Attention", 2}};
        const auto factors = kFactorCounts.find(node.op_type());
        for (int input = 0; factors != kFactorCounts.end() && input < std::min(factors->second, node.input_size());
             ++input) {
            const auto found = tensors_.find(node.input(input));
            if (found != tensors_.end() && taken_.insert(found->second.tensor).second) {
                weights.push_back(found->second);
            }
        }
    }

    std::map<std::string, Named> tensors_;
    std::set<const onnx::TensorProto*> taken_;
};

std::vector<float> weightsOf(const onnx::TensorProto& tensor) {
    const std::vector<double> values = valuesOf(tensor);
    refuseUnless(tensor.data_type() == onnx::TensorProto::FLOAT || tensor.data_type() == onnx::TensorProto::DOUBLE,
                 "some weights are integers");
    refuseUnless(std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e37; }),
                 "some weights are not finite");
    return {values.begin(), values.end()};
}

void store(onnx::TensorProto& tensor, const std::vector<float>& weights) {
    tensor.clear_float_data();
    tensor.clear_double_data();
    tensor.set_raw_data(tensor.data_type() == onnx::TensorProto::FLOAT ? rawBytes<float>(weights)
                                                                       : rawBytes<double>(weights));
}

}  // namespace

Result<ApproximatedFile> approximateOnnx(const std::string& file, std::string_view bytes, const DigitBudget& budget) {
    TRY(validate(budget));
    onnx::ModelProto model = TRY(parseOnnx(file, bytes));
    WeightFinder finder;
    finder.search(*model.mutable_graph());
    ApproximatedFile result;
    std::vector<std::vector<float>> layers;
    try {
        refuseUnless(!finder.weights.empty(), "no convolution or matrix product reads real weights directly");
        for (const WeightFinder::Named& weights : finder.weights) {
            result.report.names.push_back(printable(weights.name));
            layers.push_back(weightsOf(*weights.tensor));
        }
    } catch (const Refusal& refusal) {
        return failAt({file}, refusal.what(), "Export the model in FP32, unquantised, as a single file.");
    }
    result.report.layers = approximateInPlace(std::vector<std::span<float>>(layers.begin(), layers.end()), budget);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        onnx::TensorProto& tensor = *finder.weights[index].tensor;
        store(tensor, layers[index]);
    }
    onnx::StringStringEntryProto& note = *model.add_metadata_props();
    note.set_key(fmt::format("{} {}", kApproximationMark, model.metadata_props_size()));
    note.set_value(fmt::format("k = {}, W = {}, {}", budget.digits, budget.wordBits, nameOf(budget.scale)));
    result.bytes = model.SerializeAsString();
    return result;
}

}  // namespace softsensor
