#include "hdl/design_readme.h"

#include "hdl/register_map.h"
#include "hdl/scaling_package.h"
#include "hdl/templates.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostListedAlike = 32;

std::string describeCodes(const IntegerFormat& codes) {
    return fmt::format("{}-bit {}, from {} to {}", codes.bits, codes.isSigned ? "two's complement" : "unsigned",
                       codes.min(), codes.max());
}

std::string signedTerm(double value) {
    return fmt::format("{} {:.12g}", value < 0 ? '-' : '+', std::abs(value));
}

std::string inputTable(const QuantizedNetwork& network) {
    const std::vector<InputChannel> channels = channelsInCodes(network);
    const auto isLikeTheFirst = [&](const InputChannel& channel) {
        const int place = static_cast<int>(&channel - channels.data());
        return channel == InputChannel{{{place, channels[0].terms.at(0).gain}}, channels[0].offset};
    };
    if (channels.size() > kMostListedAlike && !channels[0].terms.empty() &&
        std::ranges::all_of(channels, isLikeTheFirst)) {
        return fmt::format("| 0 to {} | {:.12g} {} × its value |\n", channels.size() - 1, channels[0].offset,
                           signedTerm(channels[0].terms[0].gain));
    }
    std::string table;
    for (std::size_t index = 0; index < network.channelCount(); ++index) {
        const InputChannel& channel = channels[index];
        table += fmt::format("| {} | {:.12g}", index, channel.offset);
        for (const ChannelTerm& term : channel.terms) {
            table += fmt::format(" {} × {}", signedTerm(term.gain),
                                 asMarkdown(network.inputStage.columns[term.column].name));
        }
        table += " |\n";
    }
    return table;
}

std::string outputTable(const QuantizedNetwork& network) {
    std::string table;
    for (int index = 0; const OutputScaling& output : outputsFromCodes(network)) {
        table += fmt::format("| {} | {} | {:.12g} {} × code |\n", index++, asMarkdown(output.name), output.offset,
                             signedTerm(output.gain));
    }
    return table;
}

std::string rangeTable(const QuantizedNetwork& network) {
    std::string table;
    for (const InputColumn& column : network.inputStage.columns) {
        table += fmt::format("| {} | {:g} | {:g} |\n", asMarkdown(column.name), column.lowest, column.highest);
    }
    return table;
}

}  // namespace

std::string designReadme(const Design& design, const std::string& title) {
    const QuantizedNetwork& network = design.network;
    const Datapath& datapath = design.datapath;
    std::string shape = fmt::format("{}", network.channelCount() + network.history.size());
    for (const Layer& layer : network.layers) {
        const ImageShape image = outputOf(layer);
        shape += windowOf(layer) == nullptr ? fmt::format("-{}", image.maps)
                                            : fmt::format("-{}×{}×{}", image.maps, image.height, image.width);
    }
    const RegisterMap registers = mapRegisters(datapath).value_or(RegisterMap{});
    const std::int64_t cycles = design.plan.schedule.cycles;
    return renderTemplate(
        "README.md",
        registers.addTo({{"title", asMarkdown(title)},
                         {"shape", shape},
                         {"history", describeHistory(network.history)},
                         {"architecture", nameOf(design.plan.architecture)},
                         {"lanes", design.plan.isUnrolled() ? std::string("shifts and additions")
                                                            : fmt::format("{} {}lanes", design.plan.lanes,
                                                                          design.plan.encoding ? "shift-add " : "")},
                         {"images", datapath.readsImages()},
                         {"softmax", network.softmax},
                         {"device", design.device.name},
                         {"board", asMarkdown(design.board.name)},
                         {"ice40", design.device.family == Family::Ice40},
                         {"clockMhz", design.device.clockMhz},
                         {"cycles", cycles},
                         {"latencyUs", fmt::format("{:.2f}", static_cast<double>(cycles) / design.device.clockMhz)},
                         {"pipelined", design.plan.isUnrolled()},
                         {"hasHistory", !network.history.empty()},
                         {"luts", std::lround(design.plan.footprint.luts)},
                         {"dsps", design.plan.footprint.dsps},
                         {"ramBlocks", design.plan.footprint.ramBlocks},
                         {"hasRanges", network.inputStage.columns.size() <= kMostListedAlike},
                         {"ranges", rangeTable(network)},
                         {"inputWidth", datapath.wordInputs() * datapath.inputCodes.bits},
                         {"outputWidth", datapath.outputs * datapath.outputCodes.bits},
                         {"inputCodes", describeCodes(datapath.inputCodes)},
                         {"outputCodes", describeCodes(datapath.outputCodes)},
                         {"inputs", inputTable(network)},
                         {"outputs", outputTable(network)},
                         {"spi", design.board.host == HostInterface::Spi},
                         {"maxSpiMhz", design.device.clockMhz / 8},
                         {"spiMhz", usualSpiMhz(design.device.clockMhz)},
                         {"linkUs", std::lround(8 * registers.bytesPerInference / usualSpiMhz(design.device.clockMhz))},
                         {"pins", design.pinLines("| `{}` | {} |\n")},
                         {"loadsWeights", design.plan.loadsWeights()},
                         {"usesFlash", design.readsFlash()},
                         {"flashAddress", fmt::format("{:X}", kFlashWeightAddress)}}));
}

}  // namespace softsensor
