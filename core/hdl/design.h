#pragma once

#include <string>

#include "base/file_set.h"
#include "data/dataset.h"
#include "device/board.h"
#include "hdl/plan.h"
#include "model/quantized_network.h"

namespace softsensor {

inline constexpr const char* kTopEntity = "soft_sensor_top";
inline constexpr const char* kTestBenchFile = "sim/soft_sensor_tb.vhd";
inline constexpr const char* kVectorPackageFile = "sim/vector_pkg.vhd";
inline constexpr const char* kPinFile = "constraints/soft_sensor.pcf";
inline constexpr const char* kWeightImageFile = "weights.bin";

/// A circuit for one network on one device.
struct Design {
    Device device;  // With the clock of the options or the board, if they have one.
    CircuitOptions options;
    /// A folder that stands alone: sources, test bench, vectors.txt, constraints, Makefile and README.md.
    FileSet files;
    Board board;
    QuantizedNetwork network;
    Datapath datapath;
    CircuitPlan plan;
    std::vector<std::string> sources;  // The paths of all that is synthesised, in the order of analysis.

    /// With open tools.
    bool makesBitstream() const { return device.family == Family::Ice40 && board.host == HostInterface::Spi; }
    bool readsFlash() const { return plan.loadsWeights() && !board.flashPins.empty(); }
    /// A line for each pin in use. `format` takes the port, the pin and the I/O standard.
    std::string pinLines(const char* format) const;
};

/// All of a design but its files and sources. It is quick enough to call as the user types.
Result<Design> planDesign(const QuantizedNetwork& network, const Device& device, const CircuitOptions& options);

/// `title` is the user's text, for comments and the README. The vectors are the rows of `recording`, then seeded
/// random and extreme inputs. The same arguments give the same files.
Result<Design> generateDesign(const QuantizedNetwork& network, const Recording& recording, const std::string& title,
                              const Device& device, const CircuitOptions& options);

}  // namespace softsensor
