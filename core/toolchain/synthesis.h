#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/origin.h"
#include "cost/power.h"
#include "cost/resources.h"
#include "hdl/register_map.h"
#include "toolchain/verification.h"

namespace softsensor {

struct Synthesis {
    bool fits = false;
    /// Set unless the design fits, meets its clock and matches integer inference: what went wrong and what to try.
    std::optional<Error> problem;
    int lanes = 0;                       // Multiplications per cycle.
    std::vector<ResourceUse> resources;  // Always has LUTs, DSPs and RAM blocks.
    Origin resourceOrigin = Origin::Synthesised;
    double clockMhz = 0;
    /// With the origin Synthesised it ignores routing, so it is only an upper limit.
    std::optional<double> fmaxMhz;
    Origin fmaxOrigin = Origin::Synthesised;
    std::int64_t cycles = 0;
    Origin cyclesOrigin = Origin::Simulated;
    std::optional<int> spiBytes;            // That cross the link for each sample, if the board has one.
    std::optional<double> togglesPerCycle;  // Simulated.
    std::optional<PowerEstimate> power;
    Origin powerOrigin = Origin::Estimated;
    std::string powerConfidence;  // As an imported report rates its own figure. May be empty.
    std::optional<Verification> netlistCheck;
    std::vector<std::string> toolVersions;
    /// What the tools made for the user. It holds kBitstreamFile only where open tools can make one, and there is no
    /// problem.
    FileSet products;

    double latencyUs() const { return static_cast<double>(cycles) / clockMhz; }
    /// As the host sees it, with the frames that load, start, read and stop.
    std::optional<double> latencyOverSpiUs() const {
        return spiBytes ? std::optional(latencyUs() + 8 * *spiBytes / usualSpiMhz(clockMhz)) : std::nullopt;
    }
    std::optional<double> energyUj() const {
        return power ? std::optional(microjoules(power->totalMw(), latencyUs())) : std::nullopt;
    }
};

inline constexpr const char* kBitstreamFile = "soft_sensor.bin";

/// Those that synthesiseDesign runs. Only the device and the board count.
std::vector<Tool> toolsFor(const Design& design);

/// A design that does not fit is a result. An error means that a tool could not be run.
Result<Synthesis> synthesiseDesign(const Design& design, const Toolbox& tools, const JobContext& job);

/// Without `products`, which the project stores as files.
std::string encodeSynthesis(const Synthesis& synthesis);
Result<Synthesis> decodeSynthesis(std::string_view bytes);

}  // namespace softsensor
