#pragma once

#include <optional>
#include <vector>

#include "base/origin.h"
#include "cost/resources.h"
#include "hdl/design.h"

namespace softsensor {

/// What ran out and what to try, if the design does not fit.
std::optional<Error> shortage(const Design& design, const std::vector<ResourceUse>& resources, Origin origin);

/// The same from the plan's estimate, if that is so far over that the tools would take minutes to say so too.
std::optional<Error> hopelessShortage(const Design& design);

}  // namespace softsensor
