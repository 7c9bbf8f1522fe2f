#include "cost/estimates.h"

#include <cmath>

#include "hdl/footprint.h"
#include "hdl/planner.h"

namespace softsensor {
namespace {

/// The energy that the DSP and RAM blocks take for one sample. Each works only in the cycles that enable it.
double blockEnergyPj(const Design& design) {
    const Datapath& datapath = design.datapath;
    const CircuitPlan& plan = design.plan;
    const Family family = design.device.family;
    const PowerCoefficients& power = design.device.power;
    if (plan.isUnrolled()) {
        return plan.footprint.ramBlocks * power.ramReadPj;
    }
    const auto readPj = [&](int bits, Storage storage) {
        // However deep a memory is, a read wakes only one row of its blocks.
        const MemorySize row{1, bits};
        return storage == Storage::Block    ? tileBlocks(row, family).blocks * power.ramReadPj
               : storage == Storage::Loaded ? largeRamBlocksFor(row) * power.largeRamReadPj
                                            : 0;
    };
    const double steps = static_cast<double>(plan.schedule.stepsPerSample());
    const double beats = static_cast<double>(plan.schedule.beatsPerSample());
    const double laneDsps =
        plan.pairedLanes / 2.0 + (plan.dspLanes - plan.pairedLanes) * laneProduct(datapath, family).dsps;
    double energy = power.dspPj * (steps * laneDsps / (plan.isSequential() ? plan.lanes : 1) +
                                   beats * plan.shape.requantisers * requantiserProduct(datapath, family).dsps);
    for (const WeightBank& bank : plan.banks) {
        energy += (plan.isSequential() ? bank.words : steps) * readPj(bank.lanes * plan.weightBits, bank.storage);
    }
    return energy + beats * readPj(neuronRomSize(datapath, plan).bits, plan.neuronStorage) +
           (steps + beats) * readPj(ringSize(datapath, plan).bits, plan.ringStorage);
}

/// Fitted like the LUTs.
double expectedFlipFlops(const Design& design) {
    const CircuitPlan& plan = design.plan;
    const std::array perLut = plan.isUnrolled() ? std::array{0.22, 0.83}
                              : plan.encoding   ? std::array{0.36, 0.58}
                                                : std::array{0.52, 1.1};
    return plan.footprint.luts * perLut.at(design.device.family == Family::Ice40 ? 0 : 1);
}

double expectedToggles(const Design& design) {
    const CircuitPlan& plan = design.plan;
    const auto cycles = static_cast<double>(plan.schedule.cycles);
    const bool ice40 = design.device.family == Family::Ice40;
    if (plan.isUnrolled()) {
        return (ice40 ? 0.42 : 0.7) * plan.footprint.luts / cycles;
    }
    double products = 0;
    for (std::size_t index = 0; index < design.datapath.layers.size(); ++index) {
        const CircuitLayer& layer = design.datapath.layers[index];
        products += static_cast<double>(layer.weights.cells().size()) * plan.schedule.layers[index].repeats;
    }
    const double busyShare = products / (plan.lanes * cycles);
    return plan.footprint.luts * (ice40 ? 0.08 + 0.13 * busyShare : 0.08 + 0.3 * busyShare);
}

}  // namespace

std::vector<ResourceUse> estimateResources(const Design& design) {
    const Footprint& footprint = design.plan.footprint;
    const Device& device = design.device;
    std::vector<ResourceUse> resources{{Resource::Luts, std::round(footprint.luts), double(device.luts)},
                                       {Resource::Dsps, double(footprint.dsps), double(device.dsps)},
                                       {Resource::RamBlocks, footprint.ramBlocks, double(device.ramBlocks)}};
    if (footprint.largeRamBlocks > 0) {
        resources.push_back(
            {Resource::LargeRamBlocks, double(footprint.largeRamBlocks), double(device.largeRamBlocks)});
    }
    return resources;
}

double usedOf(const std::vector<ResourceUse>& resources, Resource resource) {
    const auto found = std::ranges::find(resources, resource, &ResourceUse::resource);
    return found == resources.end() ? 0 : found->used;
}

PowerEstimate estimatePower(const Design& design, const std::vector<ResourceUse>& resources, double togglesPerCycle) {
    const PowerCoefficients& power = design.device.power;
    const double cyclePj = power.clockPj + power.flipFlopPj * usedOf(resources, Resource::FlipFlops) +
                           power.togglePj * togglesPerCycle +
                           blockEnergyPj(design) / static_cast<double>(design.plan.schedule.cycles);
    PowerEstimate estimate{
        .staticMw = power.staticMw + (power.staticUwPerLut * usedOf(resources, Resource::Luts) +
                                      power.staticUwPerRamBlock * usedOf(resources, Resource::RamBlocks)) /
                                         1000,
        .dynamicMw = cyclePj * design.device.clockMhz / 1000,
        .extrapolated = design.plan.shape.lanesAtOnce > 1};
    const double margin = power.fittedError * estimate.totalMw() +
                          (estimate.extrapolated ? power.extrapolatedError * estimate.dynamicMw : 0);
    estimate.lowestMw = estimate.totalMw() - margin;
    const double costlyTogglesMw =
        std::max(0.0, power.highestTogglePj - power.togglePj) * togglesPerCycle * design.device.clockMhz / 1000;
    estimate.highestMw = estimate.totalMw() + margin + costlyTogglesMw;
    return estimate;
}

CircuitCost estimateCost(const Design& design) {
    const Footprint& footprint = design.plan.footprint;
    const Device& device = design.device;
    const double flipFlops = expectedFlipFlops(design);
    std::vector<ResourceUse> resources = estimateResources(design);
    resources.push_back({Resource::FlipFlops, flipFlops});
    const PowerEstimate power = estimatePower(design, resources, expectedToggles(design));
    return {.cycles = design.plan.schedule.cycles,
            .clockMhz = device.clockMhz,
            .luts = std::round(footprint.luts),
            .dsps = static_cast<double>(footprint.dsps),
            .ramBlocks = footprint.ramBlocks,
            .staticMw = power.staticMw,
            .dynamicMw = power.dynamicMw,
            .clockingMw = (device.power.clockPj + device.power.flipFlopPj * flipFlops) * device.clockMhz / 1000};
}

bool isExpectedToFit(const Design& design) {
    return std::ranges::all_of(estimateResources(design), [](const ResourceUse& use) {
        return use.used <= use.available * (use.resource == Resource::Luts ? kRoutableShare : 1);
    });
}

double expectedFmaxMhz(const Design& design, double boardMhz) {
    const CircuitPlan& plan = design.plan;
    const bool hasLogicProducts = !plan.isUnrolled() && !plan.encoding && plan.dspLanes < plan.lanes;
    if (design.device.family == Family::Xilinx7) {
        // A wide multiplier in LUTs is too slow for the clock that the deep pipeline is for.
        return hasLogicProducts && laneProduct(design.datapath, Family::Xilinx7).dsps > 0 ? boardMhz / 2 : boardMhz;
    }
    const double routedMhz = hasLogicProducts && design.datapath.productBits() > 12 ? 20 : 24;
    return design.makesBitstream() ? std::max(routedMhz, boardMhz) : boardMhz;
}

}  // namespace softsensor
