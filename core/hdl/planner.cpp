#include "hdl/planner.h"

#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "hdl/footprint.h"

namespace softsensor {
namespace {

constexpr double kRoutableShare = 0.82;  // Beyond this share of the LUTs, nextpnr may never finish.
constexpr double kRomShare = 0.2;        // Weights in more of the LUTs than this make synthesis slow.
constexpr double kWorthwhileGain = 0.02;
constexpr double kGainWorthLoading = 2;

void assignDsps(const Datapath& datapath, const Device& device, CircuitPlan& plan) {
    const int requantisers = plan.shape.requantisers;
    int spare = std::max(0, device.dsps - requantisers * dspsPerRequantiser(datapath, device.family));
    if (!plan.isSequential() && canPairLanes(datapath, device.family)) {
        // The lanes of a pair read the same operand, so they lie `requantisers` apart.
        plan.pairedLanes = std::min(plan.lanes, 2 * spare) / (2 * requantisers) * (2 * requantisers);
        spare -= plan.pairedLanes / 2;
    }
    plan.dspLanes = std::min(plan.lanes, plan.pairedLanes + spare / dspsPerLane(datapath, device.family));
}

/// Hands out a device's RAM blocks.
class BlockBudget {
public:
    explicit BlockBudget(const Device& device) : family_(device.family), left_(device.ramBlocks) {}

    bool holds(MemorySize size) const { return ramBlocksFor(size, family_) <= left_; }

    Storage placeRom(MemorySize size) {
        // Logic cannot hold much. Putting a large ROM there would hide that it is the blocks that ran out.
        const bool small = std::int64_t{size.words} * size.bits <= (family_ == Family::Ice40 ? 24'000 : 200'000);
        return isShallow(size, family_) || (!holds(size) && small) ? Storage::Logic : take(size);
    }

    /// The 7 series has RAM in its LUTs. The iCE40 has only flip-flops.
    Storage placeRam(MemorySize size) {
        return family_ == Family::Xilinx7 || size.words <= 2 ? Storage::Logic : take(size);
    }

private:
    Storage take(MemorySize size) {
        left_ -= ramBlocksFor(size, family_);
        return Storage::Block;
    }

    Family family_;
    double left_;
};

void placeSharedWeights(const Datapath& datapath, const Device& device, bool load, BlockBudget& blocks,
                        CircuitPlan& plan) {
    const int words = plan.schedule.totalSteps();
    const auto sizeOf = [&](int lanes) { return MemorySize{words, lanes * datapath.weightBits}; };
    int placed = 0;
    const auto addBank = [&](int lanes, Storage storage) {
        plan.banks.push_back({.firstLane = placed, .lanes = lanes, .words = words, .storage = storage});
        placed += lanes;
    };
    const auto mostLanes = [&](const auto& fits) {
        int lanes = plan.lanes - placed;
        while (lanes > 0 && !fits(sizeOf(lanes))) {
            --lanes;
        }
        return lanes;
    };
    if (const int lanes = mostLanes([&](MemorySize size) { return largeRamBlocksFor(size) <= device.largeRamBlocks; });
        load && lanes > 0 && words > 1) {
        addBank(lanes, Storage::Loaded);
    }
    if (const int lanes = mostLanes([&](MemorySize size) { return blocks.holds(size); });
        lanes > 0 && !isShallow(sizeOf(lanes), device.family)) {
        addBank(lanes, blocks.placeRom(sizeOf(lanes)));
    }
    if (placed < plan.lanes) {
        addBank(plan.lanes - placed, blocks.placeRom(sizeOf(plan.lanes - placed)));
    }
}

CircuitPlan makePlan(const Datapath& datapath, const Device& device, Architecture architecture, int lanesAtOnce,
                     int requantisers, bool load) {
    CircuitPlan plan{.architecture = architecture,
                     .shape = {lanesAtOnce, requantisers, /*deepPipeline=*/device.family == Family::Xilinx7}};
    plan.lanes = plan.isSequential() ? static_cast<int>(datapath.layers.size()) : lanesAtOnce;
    plan.schedule = scheduleLayers(datapath, plan.shape);
    assignDsps(datapath, device, plan);

    BlockBudget blocks(device);
    plan.ringStorage = blocks.placeRam(ringSize(datapath, plan));
    plan.delayStorage = blocks.placeRam(delayLineSize(datapath));
    // A LUT6 holds four times what a LUT4 does, so the 7 series keeps its few blocks for the weights.
    plan.neuronStorage =
        device.family == Family::Ice40 ? blocks.placeRom(neuronRomSize(datapath, plan)) : Storage::Logic;
    if (plan.isSequential()) {
        for (int lane = 0; lane < plan.lanes; ++lane) {
            const int words = datapath.layers[lane].inputs() * datapath.layers[lane].neurons();
            plan.banks.push_back({lane, 1, words, blocks.placeRom({words, datapath.weightBits})});
        }
    } else {
        placeSharedWeights(datapath, device, load, blocks, plan);
    }
    plan.footprint = estimateFootprint(datapath, plan, device.family);
    return plan;
}

/// How full the device is, where 1 is as full as is safe.
double fullness(const CircuitPlan& plan, const Device& device) {
    const Footprint& used = plan.footprint;
    return std::max({used.luts / (kRoutableShare * device.luts), used.ramBlocks / device.ramBlocks,
                     static_cast<double>(used.dsps) / device.dsps});
}

std::vector<CircuitPlan> parallelPlans(const Datapath& datapath, const Device& device, std::optional<int> chosenLanes) {
    int widest = 1;
    for (const CircuitLayer& layer : datapath.layers) {
        widest = std::max(widest, layer.neurons());
    }
    std::vector<CircuitPlan> plans;
    const int most = chosenLanes.value_or(std::min(widest + 1, kMaxLanes));
    for (int lanes = chosenLanes.value_or(1); lanes <= most; ++lanes) {
        for (int requantisers = 1; requantisers <= (lanes % 2 == 0 ? 2 : 1); ++requantisers) {
            plans.push_back(makePlan(datapath, device, Architecture::Parallel, lanes, requantisers, /*load=*/false));
            if (device.largeRamBlocks > 0) {
                plans.push_back(makePlan(datapath, device, Architecture::Parallel, lanes, requantisers, /*load=*/true));
            }
        }
    }
    return plans;
}

/// Drops the plans that are not `wanted`, unless that would leave none.
template <typename Predicate>
bool prefer(std::vector<CircuitPlan>& plans, const Predicate& wanted) {
    const bool any = std::ranges::any_of(plans, wanted);
    std::erase_if(plans, [&](const CircuitPlan& plan) { return any && !wanted(plan); });
    return any;
}

double fewestCycles(const std::vector<CircuitPlan>& plans) {
    return static_cast<double>(std::ranges::min_element(plans, {}, [](const CircuitPlan& plan) {
                                   return plan.schedule.cycles;
                               })->schedule.cycles);
}

bool preferWithin(std::vector<CircuitPlan>& plans, double cycles) {
    return prefer(plans, [&](const CircuitPlan& plan) { return static_cast<double>(plan.schedule.cycles) <= cycles; });
}

Result<void> checkOptions(const CircuitOptions& options) {
    if (options.lanes && options.architecture == Architecture::Sequential) {
        return failUsage("the sequential architecture has one lane for each layer",
                         "Leave the lanes unset, or choose the parallel architecture.");
    }
    if (options.lanes && (*options.lanes < 1 || *options.lanes > kMaxLanes)) {
        return failUsage(fmt::format("a circuit cannot have {} lanes", *options.lanes),
                         fmt::format("Choose from 1 to {}.", kMaxLanes));
    }
    if (options.deadlineUs && !(std::isfinite(*options.deadlineUs) && *options.deadlineUs > 0)) {
        return failUsage("the deadline is not a positive time", "Give it in microseconds.");
    }
    return {};
}

}  // namespace

Result<CircuitPlan> planCircuit(const Datapath& datapath, const Device& device, const CircuitOptions& options) {
    TRY(checkOptions(options));
    std::vector<CircuitPlan> plans =
        options.architecture == Architecture::Sequential
            ? std::vector{makePlan(datapath, device, Architecture::Sequential, 1, 1, /*load=*/false)}
            : parallelPlans(datapath, device, options.lanes);
    if (!prefer(plans, [&](const CircuitPlan& plan) { return fullness(plan, device) <= 1; })) {
        plans = {*std::ranges::min_element(plans, {}, [&](const CircuitPlan& plan) { return fullness(plan, device); })};
    }
    // A multiplier in LUTs is too slow for the clock that the deep pipeline is for.
    prefer(plans, [](const CircuitPlan& plan) { return !plan.shape.deepPipeline || plan.dspLanes == plan.lanes; });

    if (options.deadlineUs) {
        if (!preferWithin(plans, *options.deadlineUs * device.clockMhz + 1e-6)) {
            return fail(fmt::format("no circuit on the {} meets {} us: the fastest takes {:.2f} us", device.name,
                                    *options.deadlineUs, fewestCycles(plans) / device.clockMhz),
                        "Allow more time, or use a smaller model or a faster device.");
        }
        prefer(plans, [](const CircuitPlan& plan) { return !plan.loadsWeights(); });
    } else {
        prefer(plans, [&](const CircuitPlan& plan) { return plan.footprint.romLuts <= kRomShare * device.luts; });
        preferWithin(plans, fewestCycles(plans) * kGainWorthLoading);
        prefer(plans, [](const CircuitPlan& plan) { return !plan.loadsWeights(); });
        preferWithin(plans, fewestCycles(plans) * (1 + kWorthwhileGain));
    }
    return *std::ranges::min_element(plans, {}, [](const CircuitPlan& plan) { return plan.footprint.luts; });
}

}  // namespace softsensor
