#include "hdl/register_map.h"

#include <algorithm>

#include <fmt/format.h>

namespace softsensor {
namespace {

constexpr int kDataAddress = 0x100;
constexpr int kUsualRunOffset = 100;
constexpr int kIdOffset = 2000;
constexpr int kHeaderBytes = 3;

}  // namespace

TemplateValues RegisterMap::addTo(TemplateValues values) const {
    constexpr int kIdAddress = kDataAddress + kIdOffset;
    for (const auto& [name, address] : {std::pair{"ledAddress", 3},
                                        {"resetAddress", 4},
                                        {"dataAddress", kDataAddress},
                                        {"runAddress", runAddress},
                                        {"idAddress", kIdAddress},
                                        {"statusAddress", kIdAddress + 2},
                                        {"reloadAddress", kIdAddress + 3},
                                        {"weightAddress", 0x1000}}) {
        values.emplace(name, fmt::format("{:04X}", address));
    }
    values.insert({{"bytesPerInput", bytesPerInput}, {"bytesPerOutput", bytesPerOutput}});
    return values;
}

Result<RegisterMap> mapRegisters(const Datapath& datapath) {
    RegisterMap map{.bytesPerInput = ceilDivide(datapath.inputCodes.bits, 8),
                    .bytesPerOutput = ceilDivide(datapath.outputCodes.bits, 8)};
    const int inputBytes = datapath.channels * map.bytesPerInput;
    const int outputBytes = datapath.outputs * map.bytesPerOutput;
    if (std::max(inputBytes, outputBytes) > kIdOffset) {
        return fail(fmt::format("the SPI registers hold at most {} bytes of inputs or of outputs", kIdOffset),
                    "Choose the board axi-stream.");
    }
    map.runAddress = kDataAddress + (inputBytes <= kUsualRunOffset ? kUsualRunOffset : kIdOffset + 1);
    map.bytesPerInference = 4 * kHeaderBytes + inputBytes + outputBytes + 2;
    return map;
}

}  // namespace softsensor
