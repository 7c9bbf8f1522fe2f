#include "exchange/onnx_file.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "base/text.h"

namespace softsensor {
namespace {

/// ONNX stores values either as little-endian bytes or in a list of their type.
template <typename T, typename List>
std::vector<double> decoded(const onnx::TensorProto& tensor, const List& list) {
    if (!tensor.has_raw_data()) {
        return {list.begin(), list.end()};
    }
    std::vector<T> values(tensor.raw_data().size() / sizeof(T));
    std::copy_n(tensor.raw_data().data(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
    return {values.begin(), values.end()};
}

std::vector<double> decoded(const onnx::TensorProto& tensor) {
    switch (tensor.data_type()) {
        case onnx::TensorProto::FLOAT:
            return decoded<float>(tensor, tensor.float_data());
        case onnx::TensorProto::DOUBLE:
            return decoded<double>(tensor, tensor.double_data());
        case onnx::TensorProto::INT64:
            return decoded<std::int64_t>(tensor, tensor.int64_data());
        case onnx::TensorProto::INT32:
            return decoded<std::int32_t>(tensor, tensor.int32_data());
        case onnx::TensorProto::BOOL:
            return decoded<std::uint8_t>(tensor, tensor.int32_data());
        default:
            throw Refusal(fmt::format("the tensor {} has the type {}", inQuotes(tensor.name()),
                                      onnx::TensorProto::DataType_Name(tensor.data_type())));
    }
}

}  // namespace

Result<onnx::ModelProto> parseOnnx(const std::string& file, std::string_view bytes) {
    const google::protobuf::LogSilencer quiet;
    onnx::ModelProto model;
    // The operator sets come last, so a file that is cut between two fields lacks them.
    if (bytes.size() > INT_MAX || !model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
        model.graph().node_size() == 0 || model.graph().output_size() == 0 || model.opset_import_size() == 0) {
        return failAt({file}, "this is not a whole ONNX model of under 2 GB", "Copy or export it again.");
    }
    return model;
}

std::vector<double> valuesOf(const onnx::TensorProto& tensor) {
    if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
        throw Refusal(fmt::format("the tensor {} is stored in another file", inQuotes(tensor.name())));
    }
    std::vector<double> values = decoded(tensor);
    double count = 1;
    for (const std::int64_t size : tensor.dims()) {
        count *= static_cast<double>(size);
    }
    if (count != static_cast<double>(values.size())) {
        throw Refusal(
            fmt::format("the tensor {} does not hold as many values as it declares", inQuotes(tensor.name())));
    }
    return values;
}

Tensor tensorOf(const onnx::TensorProto& tensor) {
    Sizes sizes(tensor.dims().begin(), tensor.dims().end());
    countOf(sizes);
    return {std::move(sizes), valuesOf(tensor)};
}

const onnx::AttributeProto* Attributes::find(std::string_view name) const {
    for (const onnx::AttributeProto& attribute : node_.attribute()) {
        if (attribute.name() == name) {
            return &attribute;
        }
    }
    return nullptr;
}

std::int64_t Attributes::integer(std::string_view name, std::int64_t usual) const {
    return find(name) != nullptr ? find(name)->i() : usual;
}

double Attributes::real(std::string_view name, double usual) const {
    return find(name) != nullptr ? find(name)->f() : usual;
}

std::string Attributes::text(std::string_view name, const char* usual) const {
    return find(name) != nullptr ? find(name)->s() : usual;
}

Sizes Attributes::integers(std::string_view name, Sizes usual) const {
    return find(name) != nullptr ? Sizes(find(name)->ints().begin(), find(name)->ints().end()) : std::move(usual);
}

}  // namespace softsensor
