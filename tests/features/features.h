#pragma once

#include "features/inputs.h"
#include "features/window_timer.h"

namespace softsensor {

/// One thing that a user does, at a size.
struct FeatureUse {
    std::filesystem::path project;  // Each way of doing it gets a copy, as p.ssproj in the current folder.
    std::string command;            // The arguments of softsensor, if it can do this.
    std::vector<std::function<void(TimedWindow&)>> steps;  // After the project has opened. Without any, that is timed.
    PageId page = PageId::Train;                           // In view when the steps begin.
};

struct TimedFeature {
    std::string name;
    std::string unit;
    int smallSize = 0;       // The large size is ten times that.
    double goalSeconds = 0;  // For the large size: what a user would wait without wondering.
    std::function<FeatureUse(Inputs&, int size)> use;
};

std::vector<TimedFeature> allFeatures();

}  // namespace softsensor
