#pragma once

#include "model/network.h"

namespace softsensor {

/// Whether it rounds to codes, which only QONNX can express.
bool needsQonnx(const Network& network);

/// QONNX cannot have history.
Result<void> checkOnnxExport(const Network& network);

/// A graph from readings to targets, both in engineering units: QONNX if the network needs it, else plain ONNX.
/// `title` is the user's text, for the file's description.
Result<std::string> exportOnnx(const Network& network, const std::string& title);

/// Whether the file is one that exportOnnx wrote.
bool isOwnOnnx(std::string_view bytes);

}  // namespace softsensor
