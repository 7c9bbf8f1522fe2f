#include "hdl/scaling_package.h"

#include "hdl/templates.h"

namespace softsensor {
namespace {

/// The elements of an array constant, each with a comment.
class Aggregate {
public:
    void add(std::string value, std::string_view comment) {
        elements_.emplace_back(std::move(value), asComment(comment));
    }

    std::string text() const {
        std::string lines;
        for (std::size_t index = 0; index < elements_.size(); ++index) {
            const auto& [value, comment] = elements_[index];
            lines += fmt::format("    {} => {}{}{}\n", index, value, index + 1 < elements_.size() ? "," : "",
                                 comment.empty() ? "" : "  -- " + comment);
        }
        return lines;
    }

private:
    std::vector<std::pair<std::string, std::string>> elements_;
};

std::string realOf(double value) {
    return fmt::format("{:.16e}", value);
}

}  // namespace

std::vector<InputChannel> channelsInCodes(const QuantizedNetwork& network) {
    const QuantFormat& format = network.inputFormat;
    std::vector<InputChannel> channels = network.inputStage.channels;
    for (InputChannel& channel : channels) {
        channel.offset = channel.offset / format.scale + format.zeroPoint;
        for (ChannelTerm& term : channel.terms) {
            term.gain /= format.scale;
        }
    }
    return channels;
}

std::vector<OutputScaling> outputsFromCodes(const QuantizedNetwork& network) {
    const QuantFormat& format = network.outputFormat();
    std::vector<OutputScaling> outputs = network.outputs;
    for (OutputScaling& output : outputs) {
        output = {output.name, output.gain * format.scale, output.apply(format.dequantise(0))};
    }
    return outputs;
}

std::string scalingPackage(const QuantizedNetwork& network) {
    Aggregate inputOffsets;
    Aggregate inputTerms;
    for (int input = 0; const InputChannel& channel : channelsInCodes(network)) {
        inputOffsets.add(realOf(channel.offset), {});
        // An array constant cannot be empty.
        for (const ChannelTerm& term : channel.terms.empty() ? std::vector<ChannelTerm>{{.gain = 0}} : channel.terms) {
            inputTerms.add(
                fmt::format("(input => {}, reading => {}, gain => {})", input, term.column, realOf(term.gain)),
                network.inputStage.columns[term.column].name);
        }
        ++input;
    }
    Aggregate outputOffsets;
    Aggregate outputGains;
    for (const OutputScaling& output : outputsFromCodes(network)) {
        outputOffsets.add(realOf(output.offset), output.name);
        outputGains.add(realOf(output.gain), output.name);
    }
    return renderTemplate(kScalingFile, {{"readingCount", network.inputStage.columns.size()},
                                         {"lowestCode", network.inputFormat.codes.min()},
                                         {"highestCode", network.inputFormat.codes.max()},
                                         {"inputOffsets", inputOffsets.text()},
                                         {"inputTerms", inputTerms.text()},
                                         {"outputOffsets", outputOffsets.text()},
                                         {"outputGains", outputGains.text()}});
}

}  // namespace softsensor
