#include "toolchain/cost_bench.h"

#include <atomic>
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "base/parallel.h"
#include "cost/estimates.h"
#include "hdl/circuits.h"
#include "hdl/footprint.h"
#include "hdl/planner.h"
#include "support/results.h"
#include "toolchain/synthesis.h"

namespace softsensor {
namespace {

/// Any shape, widths, history, architecture, lanes and device that is expected to fit.
Design randomDesign(int seed) {
    std::mt19937_64 random(seed);
    const auto between = [&](int lowest, int highest) {
        return lowest + static_cast<int>(random() % (highest - lowest + 1));
    };
    for (;;) {
        const int kind = between(0, 5);
        CircuitOptions options{.architecture = kind == 0   ? Architecture::Sequential
                                               : kind == 1 ? Architecture::Unrolled
                                                           : Architecture::Parallel};
        RandomNetworkShape shape{.widths = {between(2, 9)},
                                 .inputBits = between(0, 3) == 0 ? between(10, 12) : 8,
                                 .weightBits = between(3, 8),
                                 .activationBits = between(3, 8),
                                 .hasZeroPoints = between(0, 5) == 0};
        for (int hidden = between(1, kind == 1 ? 2 : 3); hidden > 0; --hidden) {
            shape.widths.push_back(between(2, kind == 1 ? 8 : 64));
        }
        shape.widths.push_back(between(1, 2));
        for (int taps = between(0, 1) * between(1, 8); taps > 0; --taps) {
            const int channel = between(0, shape.widths.front() - 1);
            shape.history.push_back(between(0, 2) > 0 ? HistoryTap{channel, TapKind::Average, between(1, 6)}
                                                      : HistoryTap{channel, TapKind::Delay, between(1, 60)});
        }
        if (kind == 2) {
            shape.digits = between(1, 3);
            shape.weightBits = between(8, 16);
            shape.hasZeroPoints = false;
            options.multipliers = Multipliers::ShiftAdd;
        }
        if (kind >= 2 && kind < 5) {
            options.lanes = between(1, kind == 2 ? 6 : 16);
        }
        Design design = designOf(randomNetwork(shape, seed), seed % 2 == 0 ? kIce40 : kSpartan, options, 50);
        const Footprint& used = design.plan.footprint;
        if (used.luts <= kRoutableShare * design.device.luts && used.ramBlocks <= design.device.ramBlocks) {
            return design;
        }
    }
}

}  // namespace

bool printCostTable(int firstSeed, int lastSeed) {
    const int count = lastSeed - firstSeed + 1;
    std::atomic<int> exact = 0;
    std::atomic<int> near = 0;
    fmt::print(
        "Each figure is estimated, then simulated or synthesised.\n"
        "seed,device,architecture,cycles,,dsps,,ram_blocks,,luts,,flip_flops,toggles,parts\n");
    const auto compare = [&](std::size_t index) -> Result<void> {
        const int seed = firstSeed + static_cast<int>(index);
        const Design design = randomDesign(seed);
        const Footprint& ours = design.plan.footprint;
        const Synthesis real = TRY(synthesiseDesign(design, {}, {}));
        const auto used = [&](Resource resource) { return usedOf(real.resources, resource); };
        exact += real.cyclesOrigin == Origin::Simulated && real.cycles == design.plan.schedule.cycles &&
                         used(Resource::Dsps) == ours.dsps && used(Resource::RamBlocks) == ours.ramBlocks
                     ? 1
                     : 0;
        near += std::abs(ours.luts / used(Resource::Luts) - 1) <= 0.15 ? 1 : 0;
        fmt::print("{},{},{},{},{},{},{},{},{},{:.0f},{},{},{:.0f},{:g}\n", seed, design.device.id,
                   nameOf(design.plan.architecture), design.plan.schedule.cycles, real.cycles, ours.dsps,
                   used(Resource::Dsps), ours.ramBlocks, used(Resource::RamBlocks), ours.luts, used(Resource::Luts),
                   used(Resource::FlipFlops), real.togglesPerCycle.value_or(0),
                   fmt::join(partSizes(design.datapath, design.plan, design.device.family, RomDetail::Contents), " "));
        std::fflush(stdout);
        return {};
    };
    must(forEachInParallel(count, availableCores(), compare));
    fmt::print("Of {} designs, {} have exact cycles, DSPs and RAM blocks, and {} have LUTs within 15 %.\n", count,
               exact.load(), near.load());
    return exact == count && 10 * near >= 9 * count;
}

}  // namespace softsensor
