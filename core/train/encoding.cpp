#include "train/encoding.h"

#include <cmath>

#include "train/sampling.h"
#include "train/whitening.h"

namespace softsensor {
namespace {

constexpr std::size_t kStatisticsCells = 2'000'000;
constexpr std::size_t kLeastStatisticsRows = 5000;
constexpr int kBitsWithHeadroom = 8;
/// Keeps every square within the range of a float.
constexpr double kLargestValue = 1e12;

Interval extremesOf(const Matrix<double>& table, std::size_t column, const RowList& rows) {
    const auto [low, high] = std::ranges::minmax(rows, {}, [&](std::size_t row) { return table(row, column); });
    return {table(low, column), table(high, column)};
}

/// Maps `from` to plus and minus kChannelSpan. A channel that spans no more than `noise` becomes 0.
void spread(InputChannel& channel, const Interval& from, double noise) {
    const double gain = from.high - from.low > noise ? 2 * kChannelSpan / (from.high - from.low) : 0;
    channel.offset = gain * (channel.offset - (from.low + from.high) / 2);
    for (ChannelTerm& term : channel.terms) {
        term.gain *= gain;
    }
}

void scalePerColumn(InputStage& stage, const Matrix<double>& samples, bool mixes, const Fences& fences) {
    if (mixes) {
        stage.channels = whiteningChannels(withoutOutliers(samples), kLeastShrinkage);
    }
    const Matrix<double> channels = stage.apply(samples);
    for (std::size_t index = 0; index < stage.channels.size(); ++index) {
        // Of a duplicate column, mixing leaves only rounding errors.
        spread(stage.channels[index], extremesWithoutOutliers(channels, index, fences.ofChannel(index)),
               mixes ? 1e-2 : 0);
    }
}

void scaleBySharedRange(InputStage& stage) {
    const double low = std::ranges::min(stage.columns, {}, &InputColumn::lowest).lowest;
    const double high = std::ranges::max(stage.columns, {}, &InputColumn::highest).highest;
    const double gain = high > low ? 1 / (high - low) : 1;
    for (InputChannel& channel : stage.channels) {
        channel.terms[0].gain = gain;
        channel.offset = -gain * low;
    }
}

OutputScaling standardising(const Matrix<double>& samples, std::size_t column, const Interval& usual) {
    const auto count = static_cast<double>(samples.rows());
    double sum = 0;
    double squares = 0;
    for (std::size_t row = 0; row < samples.rows(); ++row) {
        const double value = std::clamp(samples(row, column), usual.low, usual.high) - usual.low;
        sum += value;
        squares += value * value;
    }
    return {.gain = std::sqrt((squares - sum * sum / count) / count), .offset = usual.low + sum / count};
}

float toNetworkUnits(const OutputScaling& scaling, double target) {
    return static_cast<float>(std::clamp((target - scaling.offset) / scaling.gain, -kLargestValue, kLargestValue));
}

void scaleTargets(Encoding& encoding, const Dataset& dataset, const RowList& rows, const EncodingRequest& request) {
    const bool standardises = request.normalisation == Normalisation::PerColumn;
    const Matrix<double> samples = dataset.targets.selectRows(thinned(rows, kStatisticsCells / 10));
    for (std::size_t column = 0; column < samples.columns(); ++column) {
        const Interval all = extremesOf(dataset.targets, column, rows);
        const Interval usual =
            standardises ? extremesWithoutOutliers(samples, column, request.fences.ofTarget(column)) : all;
        OutputScaling scaling = standardises ? standardising(samples, column, usual)
                                             : OutputScaling{.gain = usual.high - usual.low, .offset = usual.low};
        scaling.name = dataset.targetNames[column];
        if (scaling.gain == 0) {
            scaling.gain = 1e-6 * std::max(std::abs(usual.low), 1.0);  // Whatever the network says, it is constant.
        }
        encoding.allTargets.widen({toNetworkUnits(scaling, all.low), toNetworkUnits(scaling, all.high)});
        encoding.usualTargets.widen({toNetworkUnits(scaling, usual.low), toNetworkUnits(scaling, usual.high)});
        encoding.outputs.push_back(scaling);
    }
}

bool isFinite(const Encoding& encoding) {
    double sum = 0;
    for (const InputChannel& channel : encoding.inputStage.channels) {
        sum += channel.offset;
        for (const ChannelTerm& term : channel.terms) {
            sum += term.gain;
        }
    }
    for (const OutputScaling& output : encoding.outputs) {
        sum += output.gain * output.gain + output.offset;
    }
    return std::isfinite(sum);
}

Matrix<double> featuresOf(const Recording& recording, const Encoding& encoding) {
    Matrix<double> channels = encoding.inputStage.apply(recording.readings);
    for (double& value : channels.cells()) {
        value = value > -encoding.channelLimit ? std::min(value, encoding.channelLimit) : -encoding.channelLimit;
    }
    if (!encoding.inputFormat) {
        return withHistory(channels, encoding.history, recording.restarts);
    }
    const QuantFormat& format = *encoding.inputFormat;
    Matrix<std::int32_t> codes = format.quantise(std::exchange(channels, {}));
    codes = withHistory(codes, encoding.history, recording.restarts);
    return format.dequantise(codes);
}

}  // namespace

std::optional<QuantFormat> inputFormatFor(Normalisation normalisation, std::optional<int> bits) {
    if (!bits) {
        return std::nullopt;
    }
    if (normalisation == Normalisation::SharedRange) {
        return formatSpanning({0, 1}, {.bits = *bits});
    }
    const float span = *bits >= kBitsWithHeadroom ? kWideCodeSpan : kChannelSpan;
    return symmetricFormatSpanning({-span, span}, {.bits = *bits});
}

std::optional<Encoding> fitEncoding(const Dataset& dataset, const RowList& trainingRows,
                                    const EncodingRequest& request) {
    const Matrix<double>& readings = dataset.inputs.readings;
    Encoding encoding{.history = request.history, .channelLimit = kLargestValue};
    for (std::size_t column = 0; column < readings.columns(); ++column) {
        const Interval range = extremesOf(readings, column, trainingRows);
        encoding.inputStage.columns.push_back({dataset.inputNames[column], range.low, range.high});
        encoding.inputStage.channels.push_back({.terms = {{.column = static_cast<int>(column)}}});
    }
    if (request.normalisation == Normalisation::SharedRange) {
        scaleBySharedRange(encoding.inputStage);
    } else {
        const std::size_t limit = std::max(kLeastStatisticsRows, kStatisticsCells / readings.columns());
        scalePerColumn(encoding.inputStage, readings.selectRows(thinned(trainingRows, limit)), request.mixesInputs,
                       request.fences);
        encoding.channelLimit = kFloatSpan;
    }
    encoding.inputFormat = inputFormatFor(request.normalisation, request.inputBits);
    scaleTargets(encoding, dataset, trainingRows, request);
    return isFinite(encoding) ? std::optional(std::move(encoding)) : std::nullopt;
}

Matrix<float> featuresAt(const Recording& recording, const Encoding& encoding, const RowList& rows) {
    if (!encoding.history.empty()) {
        return selectAs<float>(featuresOf(recording, encoding), rows);
    }
    // A few rows at a time, since images would otherwise be copied whole at every stage.
    constexpr std::size_t kChunkRows = 256;
    Matrix<float> features(rows.size(), encoding.inputStage.channels.size());
    for (std::size_t first = 0; first < rows.size(); first += kChunkRows) {
        const auto chunk = std::span(rows).subspan(first, std::min(kChunkRows, rows.size() - first));
        const Matrix<double> values = featuresOf({recording.readings.selectRows(chunk)}, encoding);
        std::ranges::transform(values.cells(), features.row(first).data(),
                               [](double x) { return static_cast<float>(x); });
    }
    return features;
}

Examples makeExamples(const Dataset& dataset, const Encoding& encoding, const RowList& trainingRows,
                      const RowList& validationRows) {
    const auto samplesAt = [&](const RowList& rows) {
        Samples samples{featuresAt(dataset.inputs, encoding, rows),
                        Matrix<float>(rows.size(), encoding.outputs.size())};
        if (dataset.image || encoding.softmax) {
            samples.targets = selectAs<float>(dataset.targets, rows);
            return samples;
        }
        for (std::size_t index = 0; index < rows.size(); ++index) {
            std::ranges::transform(encoding.outputs, dataset.targets.row(rows[index]),
                                   samples.targets.row(index).begin(), toNetworkUnits);
        }
        return samples;
    };
    return {.training = samplesAt(trainingRows), .validation = samplesAt(validationRows)};
}

}  // namespace softsensor
