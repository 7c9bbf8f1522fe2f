#include "toolchain/nextpnr.h"

#include <fmt/core.h>

#include "toolchain/synthesis.h"
#include "toolchain/tool_output.h"
#include "toolchain/yosys.h"

namespace softsensor {
namespace {

constexpr int kSeeds = 3;
constexpr double kLuckyGain = 1.1;  // Another seed seldom gains more.

struct RoutedDesign {
    double logicCells = 0;
    std::optional<double> fmaxMhz;
};

Result<RoutedDesign> routeOnce(const Workspace& workspace, int seed) {
    const Device& device = workspace.design().device;
    const Command command = TRY(workspace.command(
        Tool::Nextpnr, {"--" + device.nextpnrDevice, "--package", device.package, "--json", kNetlistJson, "--pcf",
                        kPinFile, "--asc", "routed.asc", "--freq", fmt::format("{}", device.clockMhz), "--seed",
                        fmt::format("{}", seed), "--timing-allow-fail"}));
    const ProcessResult run = TRY(runProcess(command, workspace.job()));
    const std::string_view log = run.output;

    RoutedDesign routed{.logicCells = numberAfter(log, "ICESTORM_LC:").value_or(0)};
    if (routed.logicCells > device.luts) {
        return routed;
    }
    // The last figure is the one after routing. A DSP without registers adds a false clock, with another name.
    for (std::size_t at = 0; run.exitCode == 0 && (at = log.find("Max frequency for clock", at + 1)) < log.size();) {
        if (const std::string_view name = log.substr(log.find('\'', at)); name.starts_with("'clk")) {
            routed.fmaxMhz = numberAfter(name, "':");
        }
    }
    if (!routed.fmaxMhz) {
        const std::string_view problem = log.substr(std::min(log.rfind("ERROR"), log.size()));
        return fail(
            fmt::format("nextpnr could not place and route the design ({})", problem.substr(0, problem.find('\n'))),
            "Check the board's pins, or use fewer lanes.");
    }
    return routed;
}

}  // namespace

Result<std::optional<double>> placeAndRoute(const Workspace& workspace, std::vector<ResourceUse>& resources) {
    workspace.announce("Placing and routing");
    const double clockMhz = workspace.design().device.clockMhz;
    RoutedDesign routed;
    double bestMhz = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
        routed = TRY(routeOnce(workspace, seed));
        std::ranges::find(resources, Resource::Luts, &ResourceUse::resource)->used = routed.logicCells;
        if (!routed.fmaxMhz) {
            return std::nullopt;
        }
        bestMhz = std::max(bestMhz, *routed.fmaxMhz);
        if (bestMhz >= clockMhz || bestMhz * kLuckyGain < clockMhz) {
            break;
        }
    }
    TRY(workspace.run(Tool::Icepack, {"routed.asc", kBitstreamFile}));
    return bestMhz;
}

}  // namespace softsensor
