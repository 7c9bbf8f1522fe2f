#pragma once

#include "search/goal.h"
#include "search/grid.h"
#include "workflow/comparing.h"

namespace softsensor::cli {

/// Of explore and compare.
struct SearchArguments {
    Goal goal;
    std::optional<Preset> preset;
    std::optional<Grid> space;
    std::uint64_t seed = 1;
    std::vector<std::string> datasets;
    std::vector<int> models;
    Topic topic = Topic::SideBySide;
};

}  // namespace softsensor::cli
