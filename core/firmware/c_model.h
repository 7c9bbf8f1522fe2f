#pragma once

#include "base/file_set.h"
#include "model/quantized_network.h"

namespace softsensor {

/// Integer inference as C99, with the scaling and a main.c. `title` is the user's text, for comments.
FileSet cModelSources(const QuantizedNetwork& network, const std::string& title);

}  // namespace softsensor
