#pragma once

#include "hdl/vectors.h"

namespace softsensor {

/// A C99 driver for the SPI top of any circuit of `network`, with the scaling, a check that logs the first of
/// `vectors`, and an example for the RP2040. `title` is the user's text, for comments.
Result<FileSet> cDriverSources(const QuantizedNetwork& network, const TestVectors& vectors, const std::string& title);

}  // namespace softsensor
