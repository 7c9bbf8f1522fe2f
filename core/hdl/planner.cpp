#include "hdl/planner.h"

#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "hdl/footprint.h"

namespace softsensor {
namespace {

constexpr double kHopelessFullness = 4;
constexpr double kRomShare = 0.2;  // Weights in more of the LUTs than this make synthesis slow.
constexpr double kWorthwhileGain = 0.02;
constexpr double kGainWorthLoading = 2;
constexpr int kMostLaneDigits = 4;
constexpr int kMostEncodedBits = 30;
constexpr std::int64_t kMostUnrolledDigits = 12'000;  // Ten times what either device holds.

void assignDsps(const Datapath& datapath, const Device& device, CircuitPlan& plan) {
    if (plan.encoding) {
        return;
    }
    const int requantisers = plan.shape.requantisers;
    int spare = std::max(0, device.dsps - requantisers * requantiserProduct(datapath, device.family).dsps);
    if (!plan.isSequential() && canPairLanes(datapath, device.family)) {
        // The lanes of a pair read the same operand, so they lie `requantisers` apart.
        plan.pairedLanes = std::min(plan.lanes, 2 * spare) / (2 * requantisers) * (2 * requantisers);
        spare -= plan.pairedLanes / 2;
    }
    const int perLane = laneProduct(datapath, device.family).dsps;
    plan.dspLanes = std::min(plan.lanes, plan.pairedLanes + (perLane > 0 ? spare / perLane : 0));
}

/// Hands out a device's RAM blocks.
class BlockBudget {
public:
    explicit BlockBudget(const Device& device) : family_(device.family), left_(device.ramBlocks) {}

    bool holds(MemorySize size) const { return tileBlocks(size, family_).blocks <= left_; }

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
        left_ -= tileBlocks(size, family_).blocks;
        return Storage::Block;
    }

    Family family_;
    double left_;
};

void placeSharedWeights(const Device& device, bool load, BlockBudget& blocks, CircuitPlan& plan) {
    const int words = plan.schedule.totalSteps();
    const auto sizeOf = [&](int lanes) { return MemorySize{words, lanes * plan.weightBits, true}; };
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

/// What sets one plan apart from the others.
struct Candidate {
    Architecture architecture{};
    std::optional<DigitEncoding> encoding;
    int lanesAtOnce = 1;
    int requantisers = 1;
    bool loads = false;
};

CircuitPlan makePlan(const Datapath& datapath, const Device& device, const Candidate& candidate) {
    CircuitPlan plan{
        .architecture = candidate.architecture,
        .shape = {candidate.lanesAtOnce, candidate.requantisers, /*deepPipeline=*/device.family == Family::Xilinx7},
        .weightBits = candidate.encoding ? candidate.encoding->bits() : datapath.weightBits,
        .encoding = candidate.encoding};
    plan.lanes = plan.isSequential() ? static_cast<int>(datapath.layers.size()) : candidate.lanesAtOnce;
    plan.schedule = scheduleLayers(datapath, plan.shape);
    assignDsps(datapath, device, plan);

    BlockBudget blocks(device);
    plan.ringStorage = blocks.placeRam(ringSize(datapath, plan));
    blocks.placeRam(imageBufferSize(datapath));
    plan.delayStorage = blocks.placeRam(delayLineSize(datapath));
    // A LUT6 holds four times what a LUT4 does, so the 7 series keeps its few blocks for the weights.
    plan.neuronStorage =
        device.family == Family::Ice40 ? blocks.placeRom(neuronRomSize(datapath, plan)) : Storage::Logic;
    if (plan.isSequential()) {
        for (int lane = 0; lane < plan.lanes; ++lane) {
            const int words = datapath.layers[lane].inputs() * datapath.layers[lane].neurons();
            plan.banks.push_back({lane, 1, words, blocks.placeRom({words, plan.weightBits, true})});
        }
    } else {
        placeSharedWeights(device, candidate.loads, blocks, plan);
    }
    plan.footprint = estimateFootprint(datapath, plan, device.family, RomDetail::Size);
    return plan;
}

/// How full the device is, where 1 is as full as is safe.
double fullness(const CircuitPlan& plan, const Device& device) {
    const Footprint& used = plan.footprint;
    return std::max({used.luts / (kRoutableShare * device.luts), used.ramBlocks / device.ramBlocks,
                     static_cast<double>(used.dsps) / device.dsps});
}

void addPlans(const Datapath& datapath, const Device& device, Candidate candidate, std::optional<int> chosenLanes,
              std::vector<CircuitPlan>& plans) {
    if (candidate.architecture == Architecture::Sequential) {
        plans.push_back(makePlan(datapath, device, candidate));
        return;
    }
    int widest = 1;
    for (const CircuitLayer& layer : datapath.layers) {
        widest = std::max(widest, layer.neurons());
    }
    const int most = chosenLanes.value_or(std::min(widest + 1, kMaxLanes));
    for (candidate.lanesAtOnce = chosenLanes.value_or(1); candidate.lanesAtOnce <= most; ++candidate.lanesAtOnce) {
        const int mostRequantisers = candidate.lanesAtOnce % 2 == 0 && !datapath.readsImages() ? 2 : 1;
        for (candidate.requantisers = 1; candidate.requantisers <= mostRequantisers; ++candidate.requantisers) {
            for (const bool loads : {false, true}) {
                candidate.loads = loads;
                if (!loads || device.largeRamBlocks > 0) {
                    plans.push_back(makePlan(datapath, device, candidate));
                }
            }
        }
    }
}

Result<std::vector<CircuitPlan>> enginePlans(const Datapath& datapath, const Device& device,
                                             const CircuitOptions& options) {
    const DigitEncoding encoding = DigitEncoding::narrowest(datapath.weightDigits, datapath.weightPositions);
    const bool canShift = encoding.digits <= kMostLaneDigits && encoding.bits() <= kMostEncodedBits;
    if (options.multipliers == Multipliers::ShiftAdd && !canShift) {
        return fail(
            fmt::format("the weights have up to {} signed digits, too many for shift-add lanes", encoding.digits),
            fmt::format("Approximate the model with {} digits or fewer.", kMostLaneDigits));
    }
    // Ordinary weights have a digit for every third bit on average, and for every second at most.
    const bool hasFewDigits = canShift && 3 * encoding.digits < datapath.weightBits;
    std::vector<CircuitPlan> plans;
    if (options.multipliers != Multipliers::ShiftAdd) {
        addPlans(datapath, device, {options.architecture}, options.lanes, plans);
    }
    if (options.multipliers ? *options.multipliers == Multipliers::ShiftAdd : hasFewDigits) {
        addPlans(datapath, device, {options.architecture, encoding}, options.lanes, plans);
    }
    return plans;
}

Result<std::vector<CircuitPlan>> unrolledPlans(const Datapath& datapath, const Device& device) {
    if (const std::int64_t digits = digitCountOf(datapath); digits > kMostUnrolledDigits) {
        return fail(fmt::format("the weights have {} signed digits, far too many to unroll", digits),
                    "Use the parallel architecture, fewer neurons or fewer digits.");
    }
    const bool ice40 = device.family == Family::Ice40;
    const double adderNs = ice40 ? 9 : 4;  // With its routing, and a wide margin.
    const bool hasDelays = !datapath.delayedChannels.empty();
    CircuitPlan plan{
        .architecture = Architecture::Unrolled,
        .delayStorage = ice40 && hasDelays ? Storage::Block : Storage::Logic,
        .graph = buildAdderGraph(datapath, std::max(1, static_cast<int>(1000 / device.clockMhz / adderNs)))};
    for (const CircuitLayer& layer : datapath.layers) {
        plan.shape.lanesAtOnce = plan.lanes += layer.inputs() * layer.neurons();
    }
    plan.schedule.cycles = plan.graph.latency;
    plan.footprint = estimateFootprint(datapath, plan, device.family, RomDetail::Size);
    return std::vector{std::move(plan)};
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

}  // namespace

Result<void> validate(const CircuitOptions& options) {
    if (options.lanes && options.architecture != Architecture::Parallel) {
        return failUsage(fmt::format("the {} architecture has one lane for each {}", nameOf(options.architecture),
                                     options.architecture == Architecture::Sequential ? "layer" : "weight"),
                         "Leave the lanes unset, or choose the parallel architecture.");
    }
    if (options.multipliers == Multipliers::General && options.architecture == Architecture::Unrolled) {
        return failUsage("the unrolled architecture only shifts and adds", "Leave the multipliers unset.");
    }
    if (options.lanes && (*options.lanes < 1 || *options.lanes > kMaxLanes)) {
        return failUsage(fmt::format("a circuit cannot have {} lanes", *options.lanes),
                         fmt::format("Choose from 1 to {}.", kMaxLanes));
    }
    if (options.deadlineUs && !(std::isfinite(*options.deadlineUs) && *options.deadlineUs > 0)) {
        return failUsage("the deadline is not a positive time", "Give it in microseconds.");
    }
    if (options.clockMhz && !(*options.clockMhz >= kSlowestClockMhz && *options.clockMhz <= kFastestClockMhz)) {
        return failUsage(fmt::format("a clock of {} MHz is out of range", *options.clockMhz),
                         fmt::format("Use {} to {}.", kSlowestClockMhz, kFastestClockMhz));
    }
    return {};
}

Result<CircuitPlan> planCircuit(const Datapath& datapath, const Device& device, const CircuitOptions& options) {
    TRY(validate(options));
    if (datapath.readsImages() && options.architecture != Architecture::Parallel) {
        return fail(fmt::format("the {} architecture has no convolutions or pooling", nameOf(options.architecture)),
                    "Choose the parallel architecture. With one lane it is the smallest.");
    }
    std::vector<CircuitPlan> plans =
        TRY(options.architecture == Architecture::Unrolled ? unrolledPlans(datapath, device)
                                                           : enginePlans(datapath, device, options));
    if (!prefer(plans, [&](const CircuitPlan& plan) { return fullness(plan, device) <= 1; })) {
        plans = {*std::ranges::min_element(plans, {}, [&](const CircuitPlan& plan) { return fullness(plan, device); })};
    }
    // A multiplier in LUTs is too slow for the clock that the deep pipeline is for.
    prefer(plans, [](const CircuitPlan& plan) {
        return !plan.shape.deepPipeline || plan.encoding || plan.dspLanes == plan.lanes;
    });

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
        prefer(plans, [](const CircuitPlan& plan) { return plan.encoding.has_value(); });
    }
    CircuitPlan chosen =
        *std::ranges::min_element(plans, {}, [](const CircuitPlan& plan) { return plan.footprint.luts; });
    if (fullness(chosen, device) < kHopelessFullness) {
        chosen.footprint = estimateFootprint(datapath, chosen, device.family, RomDetail::Contents);
    }
    return chosen;
}

}  // namespace softsensor
