#pragma once

#include <optional>

#include "cost/resources.h"
#include "toolchain/workspace.h"

namespace softsensor {

/// Places and routes the workspace's iCE40 netlist, and replaces the LUTs in `resources` by the logic cells.
/// Returns the highest clock in MHz and leaves kBitstreamFile in the workspace, unless there are too many cells.
Result<std::optional<double>> placeAndRoute(const Workspace& workspace, std::vector<ResourceUse>& resources);

}  // namespace softsensor
