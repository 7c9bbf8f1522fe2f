#include "firmware/c_driver.h"

#include "firmware/board_vectors.h"
#include "firmware/c_text.h"
#include "firmware/c_units.h"
#include "hdl/register_map.h"

namespace softsensor {
namespace {

/// Several times what one lane needs, with the longest pipeline after each result.
std::size_t runPolls(const QuantizedNetwork& network) {
    constexpr std::size_t kCyclesPerResult = 16;
    constexpr std::size_t kCyclesPerPoll = 256;
    std::size_t cycles = network.channelCount() + multiplicationsOf(network.layers);
    for (const Layer& layer : network.layers) {
        const Window* const window = windowOf(layer);
        cycles += outputOf(layer).size() * (kCyclesPerResult + (window != nullptr ? window->area() : 0));
    }
    return 100 + 4 * cycles / kCyclesPerPoll;
}

std::vector<std::string> vectorItems(const TestVectors& vectors, std::size_t channels) {
    constexpr std::size_t kMostCodes = 32'000;  // 128 kB of the host's flash.
    std::vector<std::string> items;
    for (std::size_t row = 0; row < std::min(vectors.rows.rows(), kMostCodes / (1 + channels)); ++row) {
        items.push_back(fmt::format("{{{:d}, {}}}", restartsAt(vectors, row),
                                    fmt::join(vectors.rows.row(row).first(channels), ", ")));
    }
    return items;
}

}  // namespace

Result<FileSet> cDriverSources(const QuantizedNetwork& network, const TestVectors& vectors, const std::string& title) {
    const IntegerFormat& outputCodes = network.outputFormat().codes;
    const RegisterMap registers = TRY(lowerNetwork(network).and_then(mapRegisters));
    const std::vector<std::string> items = vectorItems(vectors, network.channelCount());
    FileSet files = renderFirmware({"soft_sensor_driver.h", "soft_sensor_driver.c", "soft_sensor_check.h",
                                    "soft_sensor_check.c", "rp2040/main.c", "rp2040/CMakeLists.txt"},
                                   registers.addTo({{"title", cString(title)},
                                                    {"outputCodes", 1 << outputCodes.bits},
                                                    {"highestOutput", outputCodes.max()},
                                                    {"runPolls", runPolls(network)},
                                                    {"vectorCount", items.size()},
                                                    {"vectors", cItems(items)}}));
    files.merge(unitSources(network, title));
    return files;
}

}  // namespace softsensor
