#include "exchange/onnx_nodes.h"

namespace softsensor {

onnx::NodeProto& addNode(onnx::GraphProto& graph, const std::string& operation, const std::vector<std::string>& inputs,
                         const std::string& output) {
    onnx::NodeProto& node = *graph.add_node();
    node.set_op_type(operation);
    node.set_name(output + "_node");
    node.mutable_input()->Add(inputs.begin(), inputs.end());
    node.add_output(output);
    return node;
}

onnx::AttributeProto& addAttribute(onnx::NodeProto& node, const char* name, onnx::AttributeProto::AttributeType type) {
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    attribute.set_type(type);
    return attribute;
}

void setInteger(onnx::NodeProto& node, const char* name, std::int64_t value) {
    addAttribute(node, name, onnx::AttributeProto::INT).set_i(value);
}

void setIntegers(onnx::NodeProto& node, const char* name, const Sizes& values) {
    addAttribute(node, name, onnx::AttributeProto::INTS).mutable_ints()->Add(values.begin(), values.end());
}

void fillTensor(onnx::TensorProto& proto, const Tensor& tensor, TensorType type) {
    proto.set_data_type(type);
    proto.mutable_dims()->Add(tensor.sizes.begin(), tensor.sizes.end());
    proto.set_raw_data(type == onnx::TensorProto::FLOAT    ? rawBytes<float>(tensor.values)
                       : type == onnx::TensorProto::DOUBLE ? rawBytes<double>(tensor.values)
                                                           : rawBytes<std::int64_t>(tensor.values));
}

void describeValue(onnx::ValueInfoProto& value, const std::string& name, const Sizes& sizes, TensorType type) {
    value.set_name(name);
    auto& tensor = *value.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(type);
    onnx::TensorShapeProto& shape = *tensor.mutable_shape();
    for (const std::int64_t size : sizes) {
        size < 0 ? shape.add_dim()->set_dim_param("rows") : shape.add_dim()->set_dim_value(size);
    }
}

}  // namespace softsensor
