#include "toolchain/verification.h"

#include "toolchain/netlist_simulation.h"
#include "toolchain/nextpnr.h"
#include "toolchain/rtl_simulation.h"
#include "toolchain/shortage.h"
#include "toolchain/yosys.h"

namespace softsensor {

Result<Verification> verifyDesign(const Design& design, VerificationLevel level, const Toolbox& tools,
                                  const JobContext& job) {
    if (level == VerificationLevel::Bitstream && !design.makesBitstream()) {
        return failUsage("the open tools make a bitstream only for an iCE40 on a board with pins",
                         "Verify the netlist instead.");
    }
    const Workspace workspace = TRY(Workspace::open(design, tools, job));
    if (level == VerificationLevel::Rtl) {
        return simulateRtl(workspace);
    }
    if (const std::optional<Error> problem = hopelessShortage(design)) {
        return Failure(*problem);
    }
    std::vector<ResourceUse> resources = TRY(mapToCells(workspace)).resources;
    if (level == VerificationLevel::Netlist) {
        return TRY(simulateNetlist(workspace)).verification;
    }
    if (!shortage(design, resources, Origin::Synthesised)) {
        TRY(placeAndRoute(workspace, resources));
    }
    if (const std::optional<Error> problem = shortage(design, resources, Origin::Synthesised)) {
        return Failure(*problem);
    }
    return simulateBitstream(workspace);
}

}  // namespace softsensor
