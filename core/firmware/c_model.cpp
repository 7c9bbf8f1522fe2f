#include "firmware/c_model.h"

#include "data/table.h"
#include "firmware/c_text.h"
#include "firmware/c_units.h"

namespace softsensor {
namespace {

/// The narrowest C type for all the values that it has seen.
class IntegerType {
public:
    explicit IntegerType(int bits) : bits_(bits) {}
    void hold(std::int64_t lowest, std::int64_t highest) {
        while (bits_ < signedBitsFor(lowest, highest)) {
            bits_ *= 2;
        }
    }
    int bits() const { return bits_; }
    std::string name() const { return fmt::format("int{}_t", bits_); }

private:
    int bits_;
};

std::string axisOf(const Stride& stride, int length) {
    return fmt::format("{{{}, {}, {}, {}, {}}}", length, stride.size, stride.step, stride.padBefore,
                       stride.positionsOn(length));
}

std::string windowFields(const Layer& layer, const Window& window) {
    const auto* const pooling = std::get_if<Pooling>(&layer);
    const char* const kind = pooling == nullptr                   ? "CONVOLUTION"
                             : pooling->kind == PoolKind::Average ? "AVERAGE"
                                                                  : "MAXIMUM";
    return fmt::format(",\n     .kind = {}, .input_maps = {}, .output_maps = {}, .down = {}, .across = {}", kind,
                       window.input.maps, outputOf(layer).maps, axisOf(window.down, window.input.height),
                       axisOf(window.across, window.input.width));
}

/// The layers as tables, with the types and the buffer that they need.
class LayerTables {
public:
    explicit LayerTables(const QuantizedNetwork& network) {
        std::size_t inputs = network.channelCount() + network.history.size();
        for (const Layer& layer : network.layers) {
            const QuantFormat& format = network.formatBefore(layers_.size());
            const std::size_t outputs = outputOf(layer).size();
            holdCodes(format);
            add(layer, format, fmt::format(".inputs = {}, .outputs = {}", inputs, outputs));
            valueCount_ = std::max(valueCount_, std::exchange(inputs, outputs) + outputs);
        }
        holdCodes(network.outputFormat());
    }

    TemplateValues values() const {
        return {{"tables", fmt::join(tables_, "\n")}, {"layers", fmt::join(layers_, "\n")},
                {"valueType", value_.name()},         {"valueCount", valueCount_},
                {"weightType", weight_.name()},       {"sumType", sum_.name()},
                {"wideSums", sum_.bits() > 32}};
    }

private:
    void holdCodes(const QuantFormat& format) {
        value_.hold(format.codes.min() - format.zeroPoint, format.codes.max() - format.zeroPoint);
    }

    void add(const Layer& layer, const QuantFormat& input, std::string fields) {
        const Window* const window = windowOf(layer);
        if (const DenseLayer* const neurons = neuronsOf(layer)) {
            fields += addWeights(*neurons);
            fields += addNeurons(*neurons, input);
        } else if (std::get<Pooling>(layer).kind == PoolKind::Average) {
            fields += addNeurons(averagingNeuron(*window, input), input);
        }
        layers_.push_back(fmt::format("    {{{}{}}},", fields, window != nullptr ? windowFields(layer, *window) : ""));
    }

    /// These two return the fields of the layer that name their table.
    std::string addWeights(const DenseLayer& layer) {
        std::vector<std::string> items;
        for (const std::int32_t weight : layer.weights.cells()) {
            weight_.hold(weight, weight);
            items.push_back(std::to_string(weight));
        }
        return fmt::format(", .weights = {}, .weight_zero = {}", addTable("weight_type", "WEIGHTS", items),
                           layer.weightZeroPoint);
    }

    std::string addNeurons(const DenseLayer& layer, const QuantFormat& input) {
        // A single product may span the whole range of the sums.
        const SumBounds bounds = sumBounds(layer, input);
        sum_.hold(bounds.lowest - bounds.highest, bounds.highest - bounds.lowest);
        std::vector<std::string> items;
        for (std::size_t neuron = 0; neuron < layer.outputCount(); ++neuron) {
            const Requantiser& requantiser = layer.requantisers[neuron];
            items.push_back(
                fmt::format("{{{}, {}, {}}}", layer.biases[neuron], requantiser.multiplier, requantiser.shift));
        }
        const std::int32_t zero = layer.output.zeroPoint;
        return fmt::format(", .neurons = {},\n     .lowest = {}, .highest = {}",
                           addTable("struct neuron", "NEURONS", items), layer.lowestCode() - zero,
                           layer.output.codes.max() - zero);
    }

    std::string addTable(const char* type, const char* kind, const std::vector<std::string>& items) {
        std::string name = fmt::format("{}_{}", kind, layers_.size() + 1);
        tables_.push_back(fmt::format("static const {} {}[] = {{\n{}\n}};\n", type, name, cItems(items)));
        return name;
    }

    std::vector<std::string> tables_;
    std::vector<std::string> layers_;
    IntegerType value_{8};
    IntegerType weight_{8};
    IntegerType sum_{32};
    std::size_t valueCount_ = 0;
};

TemplateValues historyValues(const QuantizedNetwork& network) {
    std::vector<std::string> averages;
    std::vector<std::string> delays;
    std::vector<std::string> lines;  // The delays of one channel share a line.
    int longestDelay = 0;
    std::size_t place = network.channelCount();
    for (const HistoryTap& tap : network.history) {
        if (tap.kind == TapKind::Average) {
            averages.push_back(fmt::format("{{{}, {}, {}}}", place++, tap.channel, tap.length));
            continue;
        }
        const auto line = std::ranges::find(lines, std::to_string(tap.channel)) - lines.begin();
        if (line == std::ssize(lines)) {
            lines.push_back(std::to_string(tap.channel));
        }
        delays.push_back(fmt::format("{{{}, {}, {}}}", place++, line, tap.length));
        longestDelay = std::max(longestDelay, tap.length);
    }
    return {{"history", !network.history.empty()}, {"historyText", describeHistory(network.history)},
            {"averages", !averages.empty()},       {"averageCount", averages.size()},
            {"averageTable", cItems(averages)},    {"delays", !delays.empty()},
            {"delayTable", cItems(delays)},        {"lineCount", lines.size()},
            {"lineTable", cItems(lines)},          {"longestDelay", longestDelay}};
}

}  // namespace

FileSet cModelSources(const QuantizedNetwork& network, const std::string& title) {
    std::vector<std::string> names;
    for (const InputColumn& column : network.inputStage.columns) {
        names.push_back(cString(column.name));
    }
    TemplateValues values{{"title", cString(title)},
                          {"names", cItems(names)},
                          {"mostCells", kMaxColumns + names.size()},
                          {"windows", hasWindows(network.layers)},
                          {"inputZero", network.inputFormat.zeroPoint},
                          {"outputZero", network.outputFormat().zeroPoint}};
    values.merge(LayerTables(network).values());
    values.merge(historyValues(network));
    FileSet files = renderFirmware({"soft_sensor.h", "soft_sensor.c", "main.c"}, values);
    files.merge(unitSources(network, title));
    return files;
}

}  // namespace softsensor
