#include "device/device.h"

#include "device/description.h"

namespace softsensor {

const FileSet& deviceFiles();

namespace {

PowerCoefficients readPower(const YamlValue& section) {
    const auto read = [&](const char* key) { return readInRange(section.require(key), 0.0, 1e6); };
    return {.staticMw = read("static_mw"),
            .staticUwPerLut = read("static_uw_per_lut"),
            .staticUwPerRamBlock = read("static_uw_per_ram_block"),
            .clockPj = read("clock_pj"),
            .flipFlopPj = read("flip_flop_pj"),
            .togglePj = read("toggle_pj"),
            .dspPj = read("dsp_pj"),
            .ramReadPj = read("ram_read_pj"),
            .largeRamReadPj = read("large_ram_read_pj"),
            .fittedError = read("fitted_error"),
            .highestTogglePj = section["highest_toggle_pj"].exists() ? read("highest_toggle_pj") : 0,
            .extrapolatedError = read("extrapolated_error")};
}

Device readDevice(const YamlValue& file) {
    const auto count = [&](const char* key, int lowest) { return readInRange(file.require(key), lowest, 10'000'000); };
    Device device;
    device.name = readPlainName(file.require("name"));
    file.require("family").read(device.family);
    device.clockMhz = readInRange(file.require("clock_mhz"), kSlowestClockMhz, kFastestClockMhz);
    device.part = readPlainName(file.require("part"));
    if (device.family == Family::Ice40) {
        device.nextpnrDevice = readPlainName(file.require("nextpnr_device"));
        device.package = readPlainName(file.require("package"));
        if (device.nextpnrDevice != "up5k" && device.nextpnrDevice != "up3k") {
            file["nextpnr_device"].reject("only the iCE40 UltraPlus devices are supported", "Use up5k or up3k.");
        }
    }
    if (file["price_eur"].exists()) {
        device.priceEur = readInRange(file["price_eur"], 0.001, 1e6);
    }
    device.defaultBoard = readPlainName(file.require("default_board"));
    device.luts = count("luts", 1);
    device.flipFlops = count("flip_flops", 1);
    device.dsps = count("dsps", 1);
    device.ramBlocks = count("ram_blocks", 1);
    device.largeRamBlocks = device.family == Family::Ice40 ? count("large_ram_blocks", 0) : 0;
    device.power = readPower(file.require("power"));
    return device;
}

}  // namespace

const std::vector<Device>& builtInDevices() {
    static const std::vector<Device> devices = readBuiltIn(deviceFiles(), readDevice);
    return devices;
}

Result<Device> findDevice(std::string_view idOrPath) {
    Device device = TRY(findDescribed(idOrPath, builtInDevices(), readDevice, "device"));
    device.reference = idOrPath;
    return device;
}

}  // namespace softsensor
