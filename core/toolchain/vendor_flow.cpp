#include "toolchain/vendor_flow.h"

#include "toolchain/vendor_import.h"
#include "toolchain/workspace.h"

namespace softsensor {
namespace {

struct VendorFlow {
    Tool tool{};
    Workspace::Arguments arguments;
    std::vector<std::string> reports;
    std::string bitstream;
};

VendorFlow flowFor(Family family) {
    if (family == Family::Xilinx7) {
        return {Tool::Vivado,
                {"-mode", "batch", "-source", "vivado.tcl"},
                {"vivado/utilization.rpt", "vivado/timing.rpt", "vivado/power.rpt"},
                "vivado/soft_sensor.bit"};
    }
    const std::string stem = "radiant/impl/soft_sensor_impl";
    return {Tool::Radiant, {"radiant.tcl"}, {stem + ".mrp", stem + ".twr", "radiant/power.txt"}, stem + ".bin"};
}

}  // namespace

Result<Synthesis> runVendorFlow(const Design& design, Synthesis synthesis, const Toolbox& tools,
                                const JobContext& job) {
    if (design.device.family == Family::Ice40 && design.board.host != HostInterface::Spi) {
        return failUsage("Radiant reports only on a design with pins", "Choose a board with an SPI interface.");
    }
    const VendorFlow flow = flowFor(design.device.family);
    const Workspace workspace = TRY(Workspace::open(design, tools, job));
    workspace.announce("Running " + nameOf(flow.tool));
    const Command command = TRY(workspace.command(flow.tool, flow.arguments, std::chrono::hours(1)));
    TRY(runChecked(command, job));
    for (const std::string& file : flow.reports) {
        synthesis.products[file] = TRY(workspace.read(file));
        const VendorReport report = TRY(readVendorReport(file, synthesis.products[file]));
        TRY(importVendorReport(report, design.device, synthesis));
    }
    if (design.board.host == HostInterface::Spi && !synthesis.problem) {
        synthesis.products[flow.bitstream] = TRY(workspace.read(flow.bitstream));
    }
    return synthesis;
}

}  // namespace softsensor
