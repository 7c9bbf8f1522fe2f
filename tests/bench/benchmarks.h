#pragma once

#include <chrono>

#include "train/model_spec.h"

namespace softsensor {

void benchmarkTraining();
void benchmarkInference();
void benchmarkRecoder();
void benchmarkGrid();
void benchmarkAccuracy();
void benchmarkSearch();

/// "4x10" in the paper's terms is paperShape(4, 10).
inline std::vector<int> paperShape(int layers, int neurons) {
    return std::vector<int>(layers - 3, neurons);
}

inline double wallSeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace softsensor
