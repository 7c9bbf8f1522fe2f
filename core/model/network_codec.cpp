#include "data/data_json.h"
#include "model/network.h"

namespace softsensor {

using nlohmann::json;

template <typename T>
void to_json(json& out, const Matrix<T>& matrix) {
    out = json::array();
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        out.push_back(std::vector<T>(matrix.row(row).begin(), matrix.row(row).end()));
    }
}

template <typename T>
void from_json(const json& in, Matrix<T>& matrix) {
    matrix = Matrix<T>(0, in.at(0).size());
    for (const json& row : in) {
        if (row.size() != matrix.columns()) {
            throw std::invalid_argument("the rows of a matrix differ in length");
        }
        matrix.appendRow(row.get<std::vector<T>>());
    }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IntegerFormat, bits, isSigned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QuantFormat, codes, scale, zeroPoint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Requantiser, multiplier, shift)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputColumn, name, lowest, highest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChannelTerm, column, gain)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputChannel, terms, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputStage, columns, channels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OutputScaling, name, gain, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DenseLayer, weightFormat, weightZeroPoint, weights, biases, requantisers, output,
                                   relu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WeightGrid, bits, scales)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FloatDenseLayer, weights, biases, relu, weightGrid, outputGrid)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stride, size, step, padBefore, padAfter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Window, input, down, across)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pooling, window, kind)

// A variant is an object whose key names the alternative. A real dense layer stands for itself.
template <typename Dense>
void to_json(json& out, const LayerOf<Dense>& layer) {
    if (const auto* const pooling = std::get_if<Pooling>(&layer)) {
        out["pooling"] = *pooling;
    } else if (const Window* const window = windowOf(layer)) {
        out["convolution"] = {{"window", *window}, {"filters", *neuronsOf(layer)}};
    } else {
        (std::is_same_v<Dense, DenseLayer> ? out["dense"] : out) = *neuronsOf(layer);
    }
}

template <typename Dense>
void from_json(const json& in, LayerOf<Dense>& layer) {
    if (in.contains("pooling")) {
        layer = in.at("pooling").get<Pooling>();
    } else if (in.contains("convolution")) {
        const json& convolution = in.at("convolution");
        layer = Convolution<Dense>{convolution.at("window").get<Window>(), convolution.at("filters").get<Dense>()};
    } else {
        layer = (std::is_same_v<Dense, DenseLayer> ? in.at("dense") : in).template get<Dense>();
    }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(QuantizedNetwork, inputStage, inputFormat, history, layers, outputs,
                                                softmax)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FloatNetwork, inputStage, channelLimit, inputGrid, history, layers,
                                                outputs, softmax)

void to_json(json& out, const Network& network) {
    const char* const kind = std::holds_alternative<FloatNetwork>(network) ? "float" : "quantised";
    std::visit([&](const auto& alternative) { out[kind] = alternative; }, network);
}

void from_json(const json& in, Network& network) {
    network = in.contains("float") ? Network(in.at("float").get<FloatNetwork>())
                                   : Network(in.at("quantised").get<QuantizedNetwork>());
}

std::string encodeNetwork(const Network& network) {
    return toCbor(network);
}

Result<Network> decodeNetwork(std::string_view bytes) {
    Network network = TRY(fromCbor<Network>(bytes, "a network"));
    TRY(validate(network));
    return network;
}

}  // namespace softsensor
