#pragma once

#include <string>

#include "base/file_set.h"
#include "data/dataset.h"
#include "device/device.h"
#include "hdl/circuit_options.h"
#include "model/quantized_network.h"

namespace softsensor {

/// A circuit for one network on one device.
struct Design {
    Device device;
    CircuitOptions options;
    /// A folder that stands alone: sources, test bench, vectors.txt, constraints, Makefile and README.md.
    FileSet files;
};

/// `title` is the user's text, for comments and the README. The vectors are the rows of `recording`, then seeded
/// random and extreme inputs. The same arguments give the same files.
Result<Design> generateDesign(const QuantizedNetwork& network, const Recording& recording, const std::string& title,
                              const Device& device, const CircuitOptions& options);

}  // namespace softsensor
