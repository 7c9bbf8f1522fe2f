#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "cost/resources.h"

namespace softsensor {

/// One report of Vivado's (utilisation, timing summary or power) or of Radiant's (.mrp or .twr).
/// What it does not cover is empty.
struct VendorReport {
    std::string file;
    std::string tool;  // With its version.
    std::string part;
    std::vector<ResourceUse> resources;
    std::optional<bool> timingMet;
    std::optional<double> worstSlackNs;
    std::optional<double> fmaxMhz;
    std::optional<double> clockMhz;  // That the timing was checked against: the first, if there are several.
    std::optional<double> staticMw;
    std::optional<double> dynamicMw;
    std::string powerConfidence;
};

/// Recognises the kind from the text. Refuses one that is cut short, and a timing report without constraints.
Result<VendorReport> readVendorReport(const std::string& file, std::string_view text);

}  // namespace softsensor
