#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/named_enum.h"

namespace softsensor {

inline constexpr double kSlowestClockMhz = 0.001;
inline constexpr double kFastestClockMhz = 1000;

enum class Family { Ice40, Xilinx7 };

constexpr auto namesOf(Family) {
    return std::array{"ice40", "xilinx7"};
}

/// Energies are per clock cycle or per event. docs/power.md has the formula.
struct PowerCoefficients {
    double staticMw = 0;
    double staticUwPerLut = 0;
    double staticUwPerRamBlock = 0;
    double clockPj = 0;
    double flipFlopPj = 0;
    double togglePj = 0;
    double dspPj = 0;
    double ramReadPj = 0;
    double largeRamReadPj = 0;
    double fittedError = 0;        // A share of the total.
    double highestTogglePj = 0;    // The most that the evidence allows.
    double extrapolatedError = 0;  // A further share of the dynamic power.
};

/// An FPGA, as its YAML file describes it.
struct Device {
    std::string id;         // "ice40up5k"
    std::string name;       // "iCE40UP5K"
    std::string reference;  // What findDevice was given: the id, or a path.
    std::optional<double> priceEur;
    Family family{};
    double clockMhz = 0;
    std::string part;           // As the vendor's tools spell it.
    std::string nextpnrDevice;  // With `package`, only for the iCE40 family.
    std::string package;
    std::string defaultBoard;
    int luts = 0;
    int flipFlops = 0;
    int dsps = 0;
    int ramBlocks = 0;
    int largeRamBlocks = 0;
    PowerCoefficients power;
};

/// The iCE40UP5K first.
const std::vector<Device>& builtInDevices();

/// By the id of a built-in device, or by the path of a YAML file. An unknown name is a usage error.
Result<Device> findDevice(std::string_view idOrPath);

}  // namespace softsensor
