#include "firmware/c_units.h"

#include "firmware/c_text.h"

namespace softsensor {
namespace {

/// A comment's lines, for the first few of a list that may have thousands.
template <typename T, typename Describe>
std::string listed(const std::vector<T>& signals, const Describe& describeOne) {
    constexpr std::size_t kMostListed = 32;
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < std::min(signals.size(), kMostListed); ++index) {
        lines.push_back(fmt::format("//   {}: {}", index, describeOne(signals[index])));
    }
    if (signals.size() > kMostListed) {
        lines.emplace_back("//   and so on");
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

FileSet unitSources(const QuantizedNetwork& network, const std::string& title) {
    std::vector<std::string> inputs;
    std::vector<std::string> terms;
    for (const InputChannel& channel : network.inputStage.channels) {
        inputs.push_back(fmt::format("{{{}, {}}}", cDouble(channel.offset), channel.terms.size()));
        for (const ChannelTerm& term : channel.terms) {
            terms.push_back(fmt::format("{{{}, {}}}", cDouble(term.gain), term.column));
        }
    }
    std::vector<std::string> outputs;
    for (const OutputScaling& output : network.outputs) {
        outputs.push_back(fmt::format("{{{}, {}}}", cDouble(output.gain), cDouble(output.offset)));
    }
    const auto describeColumn = [](const InputColumn& column) {
        return fmt::format("{}, from {:g} to {:g}", cString(column.name), column.lowest, column.highest);
    };
    const auto describeOutput = [](const OutputScaling& output) { return cString(output.name); };
    return renderFirmware({"soft_sensor_units.h", "soft_sensor_units.c"},
                          {{"title", cString(title)},
                           {"readings", network.inputStage.columns.size()},
                           {"readingList", listed(network.inputStage.columns, describeColumn)},
                           {"inputs", network.channelCount()},
                           {"lowestInput", network.inputFormat.codes.min()},
                           {"highestInput", network.inputFormat.codes.max()},
                           {"inputScale", cDouble(network.inputFormat.scale)},
                           {"inputZero", network.inputFormat.zeroPoint},
                           {"inputTable", cItems(inputs)},
                           {"termTable", cItems(terms)},
                           {"outputs", network.outputs.size()},
                           {"outputList", listed(network.outputs, describeOutput)},
                           {"outputScale", cDouble(network.outputFormat().scale)},
                           {"outputZero", network.outputFormat().zeroPoint},
                           {"outputTable", cItems(outputs)},
                           {"softmax", network.softmax}});
}

}  // namespace softsensor
