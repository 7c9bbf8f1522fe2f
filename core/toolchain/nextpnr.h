#pragma once

#include <optional>

#include "toolchain/workspace.h"

namespace softsensor {

struct RoutedDesign {
    double logicCells = 0;
    std::optional<double> fmaxMhz;  // Nothing if the design was too large to place.
};

/// Places and routes the workspace's iCE40 netlist. If that succeeds, at any speed, it leaves kBitstreamFile there.
Result<RoutedDesign> placeAndRoute(const Workspace& workspace);

}  // namespace softsensor
