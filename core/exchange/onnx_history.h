#pragma once
// Private to this library: history taps as standard operators, over rows in time order.

#include "data/history.h"
#include "exchange/onnx_file.h"

namespace softsensor {

inline constexpr const char* kFeatureTensor = "softsensor_features";
/// Stands for all the nodes of a history during an import.
inline constexpr const char* kHistoryOperator = "softsensor history";

/// Adds nodes that give kFeatureTensor: each row of `input`, followed by its taps. The first row is a restart.
void addHistoryNodes(onnx::GraphProto& graph, const std::string& input, std::size_t channels,
                     std::span<const HistoryTap> taps);

/// Replaces those nodes by one of kHistoryOperator, if they are still exactly as they were written.
void foldHistoryNodes(onnx::GraphProto& graph);

/// Of a node of kHistoryOperator.
std::vector<HistoryTap> tapsOf(const onnx::NodeProto& node);

}  // namespace softsensor
