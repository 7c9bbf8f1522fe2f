#pragma once

namespace softsensor {

/// Synthesises a random design for each seed, and prints it beside the cost model's estimate.
/// Returns whether the model keeps its promise: exact cycles and blocks, and LUTs within 15 % for nine in ten.
bool printCostTable(int firstSeed, int lastSeed);

}  // namespace softsensor
