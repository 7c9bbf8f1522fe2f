#pragma once
// The test vectors as a user runs them on a board, and the names that a log of that run must use.

#include "hdl/vectors.h"

namespace softsensor {

inline constexpr const char* kVectorColumn = "vector";

/// "output 0"
std::string outputColumn(std::size_t output);

/// Also true of the first.
bool restartsAt(const TestVectors& vectors, std::size_t row);

/// A row per vector: its number, whether the history restarts, the input codes and the expected output codes.
std::string vectorsCsv(const TestVectors& vectors, std::size_t channels);

/// Whether it is such a file, and has no column added to it.
bool isVectorsCsv(std::string_view text);

}  // namespace softsensor
