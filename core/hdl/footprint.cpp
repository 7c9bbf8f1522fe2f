#include "hdl/footprint.h"

#include <algorithm>

#include "hdl/memory_contents.h"

namespace softsensor {
namespace {

// The LUTs for one of each Part, fitted to what `softsensor-circuit-bench cost` prints. The iCE40's are logic cells,
// of which a flip-flop without a LUT takes one too.
struct PartLuts {
    Part part;
    double ice40;
    double xilinx;
};

constexpr std::array<PartLuts, PartSizes().size()> kPartLuts{{
    {Part::Link, 127, 90},           {Part::Engine, 98, 60},
    {Part::Layers, 12, 12},          {Part::Scanner, 420, 300},
    {Part::Inputs, 3, 0.53},         {Part::Outputs, 1.5, 0.5},
    {Part::Averages, 3.4, 3},        {Part::Delays, 3, 3.5},
    {Part::Sums, 2.05, 2.75},        {Part::LogicProducts, 1.09, 1.4},
    {Part::ShiftAdds, 0.96, 1.05},   {Part::Pairs, 0, 1.1},
    {Part::Requantisers, 3.3, 2.7},  {Part::Codes, 5.6, 3.6},
    {Part::Shifts, 0.58, 0.6},       {Part::NarrowProducts, 1.9, 2},
    {Part::Loader, 330, 330},        {Part::RomColumns, 0.9, 0.77},
    {Part::RomChanges, 0.22, 0.033}, {Part::LogicRam, 1.8, 1.6},
    {Part::BlockSelects, 0.85, 0.4}, {Part::Additions, 0.77, 0.74},
    {Part::Subtractions, 1.35, 1},   {Part::Limits, 0.97, 1},
    {Part::Holds, 0.45, 0},
}};
static_assert(std::ranges::adjacent_find(kPartLuts, std::greater_equal(), &PartLuts::part) == kPartLuts.end(),
              "one row for each part, in order");

/// Adds up the parts and the blocks of one circuit.
class Tally {
public:
    Tally(const Datapath& datapath, const CircuitPlan& plan, Family family, RomDetail detail)
        : datapath_(datapath), plan_(plan), family_(family) {
        add(Part::Link, 1);
        add(Part::Outputs, datapath.outputs * datapath.outputCodes.bits);
        addInputs();
        if (plan.isUnrolled()) {
            addGraph();
        } else {
            addEngine();
            addMemories(detail);
        }
    }

    double luts() const {
        double sum = 0;
        for (const PartLuts& each : kPartLuts) {
            sum +=
                sizes.at(static_cast<std::size_t>(each.part)) * (family_ == Family::Ice40 ? each.ice40 : each.xilinx);
        }
        return sum;
    }

    PartSizes sizes{};
    Footprint blocks;

private:
    void add(Part part, double size) { sizes.at(static_cast<std::size_t>(part)) += size; }

    void addInputs() {
        if (datapath_.readsImages()) {  // The scanner and the counters take the place of the inputs' registers.
            add(Part::Scanner, 1 + 0.07 * static_cast<double>(datapath_.layers.size()));
            return;
        }
        const int bits = datapath_.inputCodes.bits;
        add(Part::Inputs, datapath_.channels * bits);
        for (const HistoryTap& tap : datapath_.history) {
            add(Part::Averages, tap.kind == TapKind::Average ? bits + tap.length : 0);
            add(Part::Delays, tap.kind == TapKind::Delay ? 1 : 0);
        }
        add(Part::Delays, datapath_.delayedChannels.empty() ? 0 : 3 * datapath_.delayBits() + bits / 2.0);
    }

    void addGraph() {
        for (const GraphNode& node : plan_.graph.nodes) {
            if (node.operation == Operation::Add) {
                add(Part::Additions, node.bits() - node.leftShift - node.rightShift);
            } else if (node.operation == Operation::Subtract) {
                add(Part::Subtractions, node.bits() - node.rightShift);
            } else if (node.operation == Operation::Limit) {
                add(Part::Limits, node.bits() + 3);
            } else if (node.operation == Operation::Hold) {
                add(Part::Holds, node.bits());
            }
        }
        const MemorySize line{1 << datapath_.delayBits(), datapath_.activationBits};
        for (const HistoryTap& tap : datapath_.history) {
            if (tap.kind == TapKind::Delay) {
                add(Part::Delays, datapath_.delayBits() + line.bits / 4.0);
                addRam(line, plan_.delayStorage);
            }
        }
    }

    /// For each digit a shifter, and for all but one an adder.
    double shiftAddSize(const DigitEncoding& encoding) const {
        const double shifter = (datapath_.activationBits + 1) * (1 + encoding.indexBits()) + 1.5 * encoding.positions;
        const double decoder = encoding.isIndexed ? 0 : 2.0 * encoding.positions;
        return encoding.digits * (shifter + decoder) + (encoding.digits - 1) * 1.5 * datapath_.productBits();
    }

    void addEngine() {
        const int requantisers = plan_.shape.requantisers;
        const int singleDspLanes = plan_.dspLanes - plan_.pairedLanes;
        const ProductPieces lane = laneProduct(datapath_, family_);
        const ProductPieces requantiser = requantiserProduct(datapath_, family_);
        blocks.dsps = plan_.pairedLanes / 2 + singleDspLanes * lane.dsps + requantisers * requantiser.dsps;
        add(Part::Engine, 1);
        add(Part::Layers, static_cast<double>(datapath_.layers.size()));
        add(Part::Sums, plan_.lanes * datapath_.sumBits);
        if (plan_.encoding) {
            add(Part::ShiftAdds, plan_.lanes * shiftAddSize(*plan_.encoding));
        } else {
            add(Part::LogicProducts,
                (plan_.lanes - plan_.dspLanes) * datapath_.weightBits * (datapath_.activationBits + 2));
        }
        add(Part::Pairs, plan_.pairedLanes * datapath_.weightBits);
        add(Part::Requantisers, requantisers * datapath_.sumBits);
        add(Part::Codes, requantisers * datapath_.codeBits);
        add(Part::Shifts, requantisers * datapath_.codeBits * static_cast<double>(datapath_.shifts.size()));
        add(Part::NarrowProducts, singleDspLanes * lane.logicBits + requantisers * requantiser.logicBits);
        add(Part::Loader, plan_.loadsWeights() ? 1 : 0);
    }

    void addMemories(RomDetail detail) {
        const auto fullOf = [](MemorySize size) {
            return RomColumns{.live = size.bits, .distinct = size.bits, .changes = 0.4 * size.bits * size.words};
        };
        for (const WeightBank& bank : plan_.banks) {
            const MemorySize size{bank.words, bank.lanes * plan_.weightBits, true};
            const double before = luts();
            addRom(size, bank.storage,
                   detail == RomDetail::Size ? fullOf(size) : weightRomColumns(datapath_, plan_, bank));
            blocks.romLuts += bank.storage == Storage::Logic ? luts() - before : 0;
        }
        const MemorySize neurons = neuronRomSize(datapath_, plan_);
        addRom(neurons, plan_.neuronStorage,
               detail == RomDetail::Size ? fullOf(neurons) : neuronRomColumns(datapath_, plan_));
        addRam(ringSize(datapath_, plan_), plan_.ringStorage);
        addRam(imageBufferSize(datapath_), plan_.ringStorage);
        addRam(delayLineSize(datapath_), plan_.delayStorage);
    }

    void addRom(MemorySize size, Storage storage, const RomColumns& columns) {
        add(Part::RomColumns, 2 * bitsFor(size.words));  // Its address.
        if (storage == Storage::Logic) {
            add(Part::RomColumns, columns.distinct);
            add(Part::RomChanges, columns.changes);
        } else if (storage == Storage::Block) {
            addBlocks({size.words, columns.live, true});
        } else {
            blocks.largeRamBlocks += largeRamBlocksFor(size);
        }
    }

    void addRam(MemorySize size, Storage storage) {
        if (storage == Storage::Block) {
            addBlocks(size);
        } else {
            add(Part::LogicRam, size.bits * (family_ == Family::Ice40 ? size.words : ceilDivide(size.words, 64)));
        }
    }

    void addBlocks(MemorySize size) {
        const BlockTiling tiling = tileBlocks(size, family_);
        blocks.ramBlocks += tiling.blocks;
        add(Part::BlockSelects, (tiling.slices - 1) * size.bits);
    }

    const Datapath& datapath_;
    const CircuitPlan& plan_;
    Family family_;
};

}  // namespace

MemorySize neuronRomSize(const Datapath& datapath, const CircuitPlan& plan) {
    const int neuronBits = datapath.sumBits + datapath.multiplierBits + bitsFor(std::ssize(datapath.shifts));
    return {plan.schedule.totalBeats(), plan.shape.requantisers * neuronBits + bitsFor(std::ssize(datapath.layers)) + 1,
            true};
}

MemorySize ringSize(const Datapath& datapath, const CircuitPlan& plan) {
    if (datapath.readsImages()) {
        return {datapath.imageMemoryWords(), datapath.activationBits};
    }
    return {datapath.layers.size() > 1 ? plan.schedule.beatSlots() : 0,
            plan.shape.requantisers * datapath.activationBits};
}

MemorySize delayLineSize(const Datapath& datapath) {
    return {static_cast<int>(datapath.delayedChannels.size()) << datapath.delayBits(), datapath.activationBits};
}

MemorySize imageBufferSize(const Datapath& datapath) {
    return {datapath.buffersImage ? datapath.channels : 0, datapath.inputCodes.bits};
}

PartSizes partSizes(const Datapath& datapath, const CircuitPlan& plan, Family family, RomDetail detail) {
    return Tally(datapath, plan, family, detail).sizes;
}

Footprint estimateFootprint(const Datapath& datapath, const CircuitPlan& plan, Family family, RomDetail detail) {
    const Tally tally(datapath, plan, family, detail);
    Footprint footprint = tally.blocks;
    footprint.luts = tally.luts();
    return footprint;
}

}  // namespace softsensor
