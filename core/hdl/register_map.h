#pragma once

#include "hdl/datapath.h"
#include "hdl/templates.h"

namespace softsensor {

/// Where the weights lie in the flash: past the largest iCE40 UltraPlus bitstream, at the start of a 64 KiB block.
inline constexpr int kFlashWeightAddress = 0x20000;

/// The clock of the SPI link for which times are given. It may be an eighth of the circuit's at most.
inline double usualSpiMhz(double clockMhz) {
    return std::min(1.0, clockMhz / 8);
}

/// The SPI registers that depend on the network.
struct RegisterMap {
    int bytesPerInput = 0;
    int bytesPerOutput = 0;
    int runAddress = 0;
    int bytesPerInference = 0;  // On the link: the frames that load, start, read and stop.

    /// Adds every address, in four hexadecimal digits, and the bytes of a code.
    TemplateValues addTo(TemplateValues values) const;
};

/// Fails if the inputs or the outputs need more addresses than there are.
Result<RegisterMap> mapRegisters(const Datapath& datapath);

}  // namespace softsensor
