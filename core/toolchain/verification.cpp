#include "toolchain/verification.h"

#include "toolchain/netlist_simulation.h"
#include "toolchain/rtl_simulation.h"
#include "toolchain/yosys.h"

namespace softsensor {

Result<Verification> verifyDesign(const Design& design, VerificationLevel level, const Toolbox& tools,
                                  const JobContext& job) {
    const Workspace workspace = TRY(Workspace::open(design, tools, job));
    if (level == VerificationLevel::Rtl) {
        return simulateRtl(workspace);
    }
    if (level == VerificationLevel::Bitstream) {
        return failUsage("bitstreams cannot be simulated", "Verify the netlist instead.");
    }
    TRY(mapToCells(workspace));
    return TRY(simulateNetlist(workspace)).verification;
}

}  // namespace softsensor
