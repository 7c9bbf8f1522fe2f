#pragma once

#include "toolchain/synthesis.h"

namespace softsensor {

/// Runs the design's own Vivado or Radiant script, and returns `synthesis` with the reports imported. The reports and
/// the vendor's bitstream, whose netlist we have not simulated, join `products` below vivado/ or radiant/.
Result<Synthesis> runVendorFlow(const Design& design, Synthesis synthesis, const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
