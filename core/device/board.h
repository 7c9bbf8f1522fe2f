#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"

namespace softsensor {

enum class HostInterface { Spi, Stream };

constexpr auto namesOf(HostInterface) {
    return std::array{"spi", "stream"};
}

enum class IoStandard { Lvcmos33, Lvcmos25, Lvcmos18 };

constexpr auto namesOf(IoStandard) {
    return std::array{"LVCMOS33", "LVCMOS25", "LVCMOS18"};
}

constexpr double voltsOf(IoStandard standard) {
    return std::array{3.3, 2.5, 1.8}.at(static_cast<std::size_t>(standard));
}

/// What surrounds the circuit, as its YAML file describes it.
struct Board {
    using Pins = std::map<std::string, std::string>;  // By port.

    std::string id;
    std::string name;
    std::string deviceId;  // Empty if any device will do.
    HostInterface host{};
    std::optional<double> clockMhz;  // Otherwise the device's.
    Pins pins;                       // Empty for a stream.
    Pins flashPins;                  // Empty if the circuit cannot read a flash.

    Pins ledPins;                                  // May be empty.
    IoStandard ioStandard = IoStandard::Lvcmos33;  // Of all the pins.

    const char* clockPort() const { return host == HostInterface::Spi ? "clk" : "aclk"; }
    bool suits(const Device& device) const { return deviceId.empty() || deviceId == device.id; }
};

const std::vector<Board>& builtInBoards();

/// By the id of a built-in board, or by the path of a YAML file. An unknown name is a usage error.
Result<Board> findBoard(std::string_view idOrPath);

}  // namespace softsensor
