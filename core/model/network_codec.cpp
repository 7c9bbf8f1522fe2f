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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FloatDenseLayer, weights, biases, relu)

// A variant is an object with one key, which names the alternative.
void to_json(json& out, const Layer& layer) {
    out["dense"] = std::get<DenseLayer>(layer);
}

void from_json(const json& in, Layer& layer) {
    layer = in.at("dense").get<DenseLayer>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QuantizedNetwork, inputStage, inputFormat, history, layers, outputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FloatNetwork, inputStage, channelLimit, history, layers, outputs)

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
    TRY(std::visit([](const auto& kind) { return validate(kind); }, network));
    return network;
}

}  // namespace softsensor
