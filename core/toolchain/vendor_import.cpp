#include "toolchain/vendor_import.h"

#include <algorithm>
#include <cmath>
#include <regex>

#include <fmt/core.h>

#include "base/text.h"

namespace softsensor {
namespace {

/// "7s15" or "ice40up5k". Reports give the package, the speed grade and Xilinx's prefix only sometimes.
std::string dieOf(std::string_view part) {
    std::string name = matchingKey(part.substr(0, 40));
    std::smatch found;
    return std::regex_search(name, found, std::regex(R"(^(?:x[acq])?(7[a-z]+\d+t?|ice40[a-z]+\d+k?))")) ? found.str(1)
                                                                                                        : name;
}

/// A later report overrules an earlier one on the same question, but never a fault that we found ourselves.
void judge(Synthesis& synthesis, const VendorReport& report, bool passes, const std::string& fault) {
    if (synthesis.problem && synthesis.problem->cause.starts_with("in ") &&
        synthesis.problem->cause.ends_with(" the design " + fault)) {
        synthesis.problem.reset();
    }
    if (!passes && !synthesis.problem) {
        synthesis.problem = Error{.cause = fmt::format("in {} the design {}", report.tool, fault),
                                  .remedy = "Use fewer lanes or bits."};
    }
}

}  // namespace

Result<void> importVendorReport(const VendorReport& report, const Device& device, Synthesis& synthesis) {
    if (dieOf(report.part) != dieOf(device.part)) {
        return failAt({report.file}, fmt::format("the report is for the part {}, not {}", report.part, device.part),
                      "Import it into a build for that part.");
    }
    if (report.clockMhz && std::abs(*report.clockMhz / synthesis.clockMhz - 1) > 0.001) {
        return failAt({report.file},
                      fmt::format("the report is for a clock of {} MHz, not {}", *report.clockMhz, synthesis.clockMhz),
                      "Run the tool with the generated constraints.");
    }
    if (!report.resources.empty()) {
        synthesis.resources = report.resources;
        synthesis.resourceOrigin = Origin::Imported;
        synthesis.fits =
            std::ranges::all_of(report.resources, [](const auto& use) { return use.used <= use.available; });
    }
    if (report.timingMet) {
        synthesis.fmaxMhz = report.fmaxMhz;
        synthesis.fmaxOrigin = Origin::Imported;
    }
    if (report.dynamicMw) {
        const double total = *report.staticMw + *report.dynamicMw;
        synthesis.power = PowerEstimate{*report.staticMw, *report.dynamicMw, total, total};
        synthesis.powerOrigin = Origin::Imported;
        synthesis.powerConfidence = matchingKey(report.powerConfidence);
    }
    if (!report.resources.empty()) {
        judge(synthesis, report, synthesis.fits, "does not fit");
    }
    if (report.timingMet) {
        judge(synthesis, report, *report.timingMet, "misses its clock");
    }
    if (std::ranges::find(synthesis.toolVersions, report.tool) == synthesis.toolVersions.end()) {
        synthesis.toolVersions.push_back(report.tool);
    }
    return {};
}

}  // namespace softsensor
