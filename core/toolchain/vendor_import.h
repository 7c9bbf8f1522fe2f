#pragma once

#include "toolchain/synthesis.h"
#include "toolchain/vendor_report.h"

namespace softsensor {

/// Replaces our figures by the report's. Refuses a report for another part or clock, and then changes nothing.
/// Nothing in a report shows which network it is of: that is the user's word.
Result<void> importVendorReport(const VendorReport& report, const Device& device, Synthesis& synthesis);

}  // namespace softsensor
