#pragma once

#include <string>

#include "base/file_set.h"
#include "model/integer_inference.h"

namespace softsensor {

inline constexpr std::size_t kMaxRecordedVectors = 20'000;
inline constexpr std::size_t kRandomVectors = 1'000;
inline constexpr const char* kVectorFile = "vectors.txt";
inline constexpr const char* kRestartFile = "restarts.txt";

/// A stream of samples, each with the answer of integer inference.
struct TestVectors {
    Codes rows;  // The input codes, then the output codes.
    RowList restarts;

    /// Adds `count` rows of `source` after a restart. They keep their answers only if `source` restarts at `first`.
    void append(const TestVectors& source, std::size_t first, std::size_t count);
    TestVectors slice(std::size_t first, std::size_t count) const;
};

/// The recording's rows, up to the limit; then seeded random inputs; then extremes, which follow the last restart.
Result<TestVectors> makeVectors(const QuantizedNetwork& network, const Recording& recording);

FileSet vectorFiles(const TestVectors& vectors);
Result<TestVectors> readVectorFiles(const FileSet& files, std::size_t columns);

}  // namespace softsensor
