#include "hdl/blocks.h"

#include <array>
#include <cmath>
#include <span>

namespace softsensor {
namespace {

struct BlockShape {
    int words;
    int bits;
    double blocks;
    double cost;  // In Yosys's library of memories.
};

constexpr std::array<BlockShape, 4> kIce40Shapes{
    {{2048, 2, 1, 64}, {1024, 4, 1, 64}, {512, 8, 1, 64}, {256, 16, 1, 64}}};
constexpr std::array<BlockShape, 13> kXilinxShapes{{{16384, 1, 0.5, 129},
                                                    {8192, 2, 0.5, 129},
                                                    {4096, 4, 0.5, 129},
                                                    {2048, 9, 0.5, 129},
                                                    {1024, 18, 0.5, 129},
                                                    {512, 36, 0.5, 129},
                                                    {32768, 1, 1, 257},
                                                    {16384, 2, 1, 257},
                                                    {8192, 4, 1, 257},
                                                    {4096, 9, 1, 257},
                                                    {2048, 18, 1, 257},
                                                    {1024, 36, 1, 257},
                                                    {512, 72, 1, 257}}};
constexpr double kMultiplexerCost = 0.5;
constexpr MemorySize kLargeBlockShape{16384, 16};

/// A wide factor is cut into pieces from its low end. The DSP48E1 multiplies 25 by 18 signed bits, so each of its
/// pieces holds 17.
ProductPieces cutProduct(int bitsA, int bitsB, int resultBits, Family family) {
    const bool ice40 = family == Family::Ice40;
    const auto cut = [ice40](int bits, int port) {
        std::vector<int> pieces;
        for (; bits > port; bits -= ice40 ? 16 : 17) {
            pieces.push_back(ice40 ? 16 : 18);
        }
        pieces.push_back(bits);
        return pieces;
    };
    ProductPieces product;
    for (const int a : cut(std::max(bitsA, bitsB), ice40 ? 16 : 25)) {
        for (const int b : cut(std::min(bitsA, bitsB), ice40 ? 16 : 18)) {
            const bool isNarrow = std::min(a, b) < 2 || std::min(a + b, resultBits) < (ice40 ? 11 : 9);
            product.dsps += isNarrow ? 0 : 1;
            product.logicBits += isNarrow ? a * b : 0;
        }
    }
    return product;
}

}  // namespace

BlockTiling tileBlocks(MemorySize size, Family family) {
    using Shapes = std::span<const BlockShape>;
    BlockTiling cheapest;
    double lowestCost = HUGE_VAL;
    for (const BlockShape shape : family == Family::Ice40 ? Shapes(kIce40Shapes) : Shapes(kXilinxShapes)) {
        const int slices = ceilDivide(size.words, shape.words);
        // Slices can share a block only if none is written, or if each bit has its own write enable.
        const bool sharesBlocks = size.isReadOnly || (family == Family::Ice40 && shape.bits == 16);
        const int tiles =
            sharesBlocks ? ceilDivide(slices * size.bits, shape.bits) : slices * ceilDivide(size.bits, shape.bits);
        const int selects = (slices - 1) * size.bits + (size.isReadOnly || slices == 1 ? 0 : slices);
        if (const double cost = tiles * shape.cost + selects * kMultiplexerCost; cost < lowestCost) {
            lowestCost = cost;
            cheapest = {tiles * shape.blocks, std::max(slices, 1)};
        }
    }
    return cheapest;
}

int largeRamBlocksFor(MemorySize size) {
    return ceilDivide(size.words, kLargeBlockShape.words) * ceilDivide(size.bits, kLargeBlockShape.bits);
}

bool isShallow(MemorySize size, Family family) {
    return size.words <= (family == Family::Ice40 ? 24 : 128);
}

bool canPairLanes(const Datapath& datapath, Family family) {
    if (family == Family::Ice40) {
        return datapath.activationBits <= 8 && datapath.weightBits <= 8;
    }
    // Both weights must fit the wide port, and both products one VHDL integer.
    return datapath.productBits() + datapath.weightBits + 1 <= 25 && 2 * datapath.productBits() <= 32;
}

ProductPieces laneProduct(const Datapath& datapath, Family family) {
    // The activation has no sign, and the iCE40 needs no bit to say so.
    return cutProduct(datapath.activationBits + (family == Family::Ice40 ? 0 : 1), datapath.weightBits,
                      datapath.productBits(), family);
}

ProductPieces requantiserProduct(const Datapath& datapath, Family family) {
    const int multiplierBits = datapath.multiplierBits + 1;
    return datapath.multipliesSums
               ? cutProduct(datapath.sumBits, multiplierBits, datapath.sumBits + multiplierBits, family)
               : ProductPieces{};
}

}  // namespace softsensor
