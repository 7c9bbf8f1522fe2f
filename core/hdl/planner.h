#pragma once

#include "device/device.h"
#include "hdl/plan.h"

namespace softsensor {

inline constexpr int kMaxLanes = 256;
/// Beyond this share of the LUTs, nextpnr may never finish.
inline constexpr double kRoutableShare = 0.82;

/// What is wrong whatever the network is a usage error.
Result<void> validate(const CircuitOptions& options);

/// The fastest circuit that is expected to fit, or with a deadline the smallest that meets it. If none is expected
/// to fit, the one that comes closest: it can still be simulated, and synthesis says what ran out.
Result<CircuitPlan> planCircuit(const Datapath& datapath, const Device& device, const CircuitOptions& options);

}  // namespace softsensor
