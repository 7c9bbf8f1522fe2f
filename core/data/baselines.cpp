#include "data/baselines.h"

#include "data/linear_fit.h"

namespace softsensor {

Scores scoreFold(const Matrix<double>& predicted, const Dataset& dataset, int fold) {
    return {.validation = measureErrors(predicted, dataset.targets, dataset.split.validationRows(fold)),
            .test = measureErrors(predicted, dataset.targets, dataset.split.testRows())};
}

Baselines measureBaselines(const Dataset& dataset, int fold) {
    const RowList rows = dataset.split.trainingRows(fold);
    const auto scoreFit = [&](const Matrix<double>& features) {
        return scoreFold(predictLinearly(features, dataset.targets, rows), dataset, fold);
    };
    // A fit to a constant feature is the mean.
    return {.mean = scoreFit(Matrix<double>(dataset.rowCount(), 1)), .linear = scoreFit(dataset.inputs.readings)};
}

}  // namespace softsensor
