#pragma once

#include "model/quantized_network.h"
#include "train/fold_result.h"

namespace softsensor {

NetworkWidths widthsOf(const QuantizedNetwork& network);

/// The inputs, and then each layer, over `rows` of the recording.
std::vector<StageDiagnostics> diagnose(const QuantizedNetwork& network, const Recording& recording,
                                       const RowList& rows);

}  // namespace softsensor
