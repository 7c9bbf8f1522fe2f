#include "toolchain/synthesis.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "cost/estimates.h"
#include "hdl/register_map.h"
#include "toolchain/netlist_simulation.h"
#include "toolchain/nextpnr.h"
#include "toolchain/shortage.h"
#include "toolchain/yosys.h"

namespace softsensor {
namespace {

std::optional<Error> faultOf(const Synthesis& result) {
    if (!result.netlistCheck->passed()) {
        return fail("the synthesised netlist does not match integer inference: " + result.netlistCheck->firstMismatch,
                    "Verify the VHDL. If that passes, a tool has changed the circuit: try another number of lanes, "
                    "and please report it.")
            .value();
    }
    if (result.fmaxMhz && *result.fmaxMhz < result.clockMhz) {
        return fail(fmt::format("the design reaches {:.1f} MHz, and its clock is {} MHz", *result.fmaxMhz,
                                result.clockMhz),
                    "Use fewer lanes or bits, or a board with a slower clock.")
            .value();
    }
    return std::nullopt;
}

Result<void> route(const Workspace& workspace, Synthesis& result) {
    result.fmaxMhz = TRY(placeAndRoute(workspace, result.resources));
    if (result.fmaxMhz) {
        result.fmaxOrigin = result.resourceOrigin = Origin::PlacedAndRouted;
    }
    return {};
}

Result<void> runTools(const Workspace& workspace, Synthesis& result) {
    const Design& design = workspace.design();
    const bool routes = design.makesBitstream();
    // Asking first names a missing tool before a minute's work, not after it.
    for (const Tool tool : toolsFor(design)) {
        result.toolVersions.push_back(TRY(workspace.tools().version(tool)));
    }

    const MappedDesign mapped = TRY(mapToCells(workspace, CellTiming::Find));
    result.resources = mapped.resources;
    result.resourceOrigin = Origin::Synthesised;
    result.fmaxMhz = mapped.fmaxLimitMhz;
    if ((result.problem = shortage(design, result.resources, result.resourceOrigin))) {
        return {};
    }

    NetlistRun simulated;
    const auto simulateOrRoute = [&](std::size_t task) -> Result<void> {
        if (task == 1) {
            return route(workspace, result);
        }
        simulated = TRY(simulateNetlist(workspace));
        return {};
    };
    TRY(forEachInParallel(routes ? 2 : 1, availableCores(), simulateOrRoute));
    result.netlistCheck = simulated.verification;
    if (!simulated.verification.waveform.empty()) {
        result.products[waveformFile(VerificationLevel::Netlist)] = simulated.verification.waveform;
    }
    if ((result.problem = shortage(design, result.resources, result.resourceOrigin))) {
        return {};
    }
    result.fits = true;
    if (simulated.verification.passed()) {
        result.cycles = simulated.verification.cycles;
        result.cyclesOrigin = Origin::Simulated;
        result.togglesPerCycle = simulated.togglesPerCycle;
        result.power = estimatePower(design, result.resources, simulated.togglesPerCycle);
    }
    result.problem = faultOf(result);
    if (routes && !result.problem) {
        result.products[kBitstreamFile] = TRY(workspace.read(kBitstreamFile));
        if (design.plan.loadsWeights()) {
            result.products[kWeightImageFile] = TRY(workspace.read(kWeightImageFile));
        }
    }
    return {};
}

}  // namespace

std::vector<Tool> toolsFor(const Design& design) {
    std::vector<Tool> needed{Tool::Ghdl, Tool::Yosys, Tool::Verilator, Tool::Compiler};
    if (design.makesBitstream()) {
        needed.insert(needed.end(), {Tool::Nextpnr, Tool::Icepack});
    }
    return needed;
}

Result<Synthesis> synthesiseDesign(const Design& design, const Toolbox& tools, const JobContext& job) {
    Synthesis result{.lanes = design.plan.shape.lanesAtOnce,
                     .resources = estimateResources(design),
                     .resourceOrigin = Origin::Estimated,
                     .clockMhz = design.device.clockMhz,
                     .cycles = design.plan.schedule.cycles,
                     .cyclesOrigin = Origin::Estimated};
    if (design.board.host == HostInterface::Spi) {
        result.spiBytes = TRY(mapRegisters(design.datapath)).bytesPerInference;
    }
    result.problem = hopelessShortage(design);
    if (!result.problem) {
        const Workspace workspace = TRY(Workspace::open(design, tools, job));
        TRY(runTools(workspace, result));
    }
    return result;
}

}  // namespace softsensor
