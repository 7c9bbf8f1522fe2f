#pragma once
// Private to this library: the parts that exported graphs are made of.

#include "exchange/onnx_file.h"

namespace softsensor {

inline constexpr const char* kProducer = "SoftSensor Studio";

/// Where the scaling of the inputs ends in an exported graph, and where that of the outputs begins.
/// An import keeps both scalings apart from the layers, as they were.
inline constexpr const char* kChannelTensor = "softsensor_channels";
inline constexpr const char* kScoreTensor = "softsensor_scores";

using TensorType = onnx::TensorProto::DataType;

/// The node takes the name of its output.
onnx::NodeProto& addNode(onnx::GraphProto& graph, const std::string& operation, const std::vector<std::string>& inputs,
                         const std::string& output);

onnx::AttributeProto& addAttribute(onnx::NodeProto& node, const char* name, onnx::AttributeProto::AttributeType type);
void setInteger(onnx::NodeProto& node, const char* name, std::int64_t value);
void setIntegers(onnx::NodeProto& node, const char* name, const Sizes& values);

/// For a tensor's raw_data.
template <typename Stored, typename Value>
std::string rawBytes(const std::vector<Value>& values) {
    const std::vector<Stored> typed(values.begin(), values.end());
    return {reinterpret_cast<const char*>(typed.data()), typed.size() * sizeof(Stored)};
}

/// As FLOAT, DOUBLE or INT64.
void fillTensor(onnx::TensorProto& proto, const Tensor& tensor, TensorType type);

/// A negative size stands for the number of rows.
void describeValue(onnx::ValueInfoProto& value, const std::string& name, const Sizes& sizes,
                   TensorType type = onnx::TensorProto::FLOAT);

}  // namespace softsensor
