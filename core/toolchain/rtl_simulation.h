#pragma once

#include "toolchain/verification.h"
#include "toolchain/workspace.h"

namespace softsensor {

/// Runs the design's own test bench in GHDL, on all its vectors, shared among the cores.
Result<Verification> simulateRtl(const Workspace& workspace);

}  // namespace softsensor
