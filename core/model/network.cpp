#include "model/network.h"

#include "model/integer_inference.h"

namespace softsensor {

Matrix<double> predict(const Network& network, const Recording& recording) {
    return std::visit([&](const auto& kind) { return predict(kind, recording); }, network);
}

const InputStage& inputStageOf(const Network& network) {
    return std::visit([](const auto& kind) -> const InputStage& { return kind.inputStage; }, network);
}

const std::vector<OutputScaling>& outputsOf(const Network& network) {
    return std::visit([](const auto& kind) -> const std::vector<OutputScaling>& { return kind.outputs; }, network);
}

}  // namespace softsensor
