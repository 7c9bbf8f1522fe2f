#pragma once
// The RAM and DSP blocks that Yosys gives a memory or a product.

#include "device/device.h"
#include "hdl/datapath.h"

namespace softsensor {

struct MemorySize {
    int words = 0;
    int bits = 0;
    bool isReadOnly = false;
};

struct BlockTiling {
    double blocks = 0;  // The 7 series counts them in halves.
    int slices = 1;     // A memory that is deeper than its blocks is read through a multiplexer of so many.
};

BlockTiling tileBlocks(MemorySize size, Family family);
int largeRamBlocksFor(MemorySize size);
/// Whether a read-only memory is so shallow that a RAM block would be wasted on it.
bool isShallow(MemorySize size, Family family);

struct ProductPieces {
    int dsps = 0;
    int logicBits = 0;  // The area of the pieces that are too narrow for a DSP block.
};

/// Whether one DSP block can form two products of one activation.
bool canPairLanes(const Datapath& datapath, Family family);
ProductPieces laneProduct(const Datapath& datapath, Family family);
ProductPieces requantiserProduct(const Datapath& datapath, Family family);

}  // namespace softsensor
