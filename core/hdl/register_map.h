#pragma once

#include "hdl/datapath.h"

namespace softsensor {

/// Where the weights lie in the flash: past the largest iCE40 UltraPlus bitstream, at the start of a 64 KiB block.
inline constexpr int kFlashWeightAddress = 0x20000;

/// The SPI registers that depend on the network. hdl_templates/board/spi_top.vhd has the fixed ones.
struct RegisterMap {
    int bytesPerInput = 0;
    int bytesPerOutput = 0;
    int runAddress = 0;
    int bytesPerInference = 0;  // On the link: the frames that load, start, read and stop.
};

/// Fails if the inputs or the outputs need more addresses than there are.
Result<RegisterMap> mapRegisters(const Datapath& datapath);

}  // namespace softsensor
