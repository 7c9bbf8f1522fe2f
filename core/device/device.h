#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/named_enum.h"

namespace softsensor {

enum class Family { Ice40, Xilinx7 };

constexpr auto namesOf(Family) {
    return std::array{"ice40", "xilinx7"};
}

/// An FPGA, as its YAML file describes it.
struct Device {
    std::string id;    // "ice40up5k"
    std::string name;  // "iCE40UP5K"
    Family family{};
    double clockMhz = 0;
};

/// The iCE40UP5K first.
const std::vector<Device>& builtInDevices();

/// By the id of a built-in device, or by the path of a YAML file. An unknown name is a usage error.
Result<Device> findDevice(std::string_view idOrPath);

}  // namespace softsensor
