#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "model/float_network.h"
#include "model/quantized_network.h"

namespace softsensor {

using Network = std::variant<FloatNetwork, QuantizedNetwork>;

/// In the targets' units. For a quantised network this is integer inference.
Matrix<double> predict(const Network& network, const Recording& recording);

/// The same, but only `rows` of the result need hold predictions.
Matrix<double> predictRows(const Network& network, const Recording& recording, const RowList& rows);

/// The same weights, between unrounded inputs and activations.
FloatNetwork unrounded(const QuantizedNetwork& network);

Result<void> validate(const Network& network);

const std::vector<HistoryTap>& historyOf(const Network& network);
const InputStage& inputStageOf(const Network& network);
const std::vector<OutputScaling>& outputsOf(const Network& network);

std::string encodeNetwork(const Network& network);
/// Also validates it.
Result<Network> decodeNetwork(std::string_view bytes);

}  // namespace softsensor
