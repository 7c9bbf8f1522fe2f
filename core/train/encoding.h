#pragma once
// From a data set in engineering units to the examples that a network trains on.

#include "data/dataset.h"
#include "data/history.h"
#include "model/scaling.h"
#include "train/step.h"

namespace softsensor {

enum class Normalisation {
    SharedRange,  // All inputs to 0..1 by one minimum and maximum, and each target by its own.
    PerColumn,    // Each input to the range of the codes, and each target to variance 1. Outliers do not count.
};

struct EncodingRequest {
    Normalisation normalisation = Normalisation::PerColumn;
    bool mixesInputs = false;      // Decorrelates them. For PerColumn only.
    std::optional<int> inputBits;  // Nothing for FP32.
    std::vector<HistoryTap> history;
};

/// What a network has before its first layer and after its last.
struct Encoding {
    InputStage inputStage;
    std::optional<QuantFormat> inputFormat;
    std::vector<HistoryTap> history;
    std::vector<OutputScaling> outputs;
    Range usualTargets;  // Without outliers, in the network's units.
    Range allTargets;
    /// Examples saturate here even in FP32, where one wild reading would otherwise outweigh all the others.
    double channelLimit = 0;
};

/// Nothing for FP32.
std::optional<QuantFormat> inputFormatFor(Normalisation normalisation, std::optional<int> bits);

/// Reads the training rows alone. Gives nothing if their values are so large that their statistics overflow.
std::optional<Encoding> fitEncoding(const Dataset& dataset, const RowList& trainingRows,
                                    const EncodingRequest& request);

/// Quantised features have the very values that integer inference will compute.
Examples makeExamples(const Dataset& dataset, const Encoding& encoding, const RowList& trainingRows,
                      const RowList& validationRows);

}  // namespace softsensor
