#include "train/synthetic_data.h"

#include <cmath>

#include "support/results.h"

namespace softsensor {

Dataset syntheticDataset(std::size_t rows, std::size_t inputs, std::size_t targets, const RowMaker& makeRow) {
    Dataset dataset{.inputs = {.readings = Matrix<double>(rows, inputs)},
                    .targets = Matrix<double>(rows, targets),
                    .split = must(makeSplit(SplitKind::Blocks, rows))};
    for (std::size_t column = 0; column < inputs + targets; ++column) {
        (column < inputs ? dataset.inputNames : dataset.targetNames).push_back(std::to_string(column + 1));
    }
    const Noise noise = [engine = std::mt19937(1), normal = std::normal_distribution()]() mutable {
        return normal(engine);
    };
    for (std::size_t row = 0; row < rows; ++row) {
        makeRow(row, dataset.inputs.readings, dataset.targets, noise);
    }
    return dataset;
}

Dataset curvedDataset(std::size_t rows, std::size_t inputs, std::size_t targets) {
    return syntheticDataset(rows, inputs, targets, [&](std::size_t row, auto& x, auto& y, const Noise& noise) {
        std::ranges::generate(x.row(row), std::ref(noise));
        for (std::size_t target = 0; target < targets; ++target) {
            const auto input = [&](std::size_t offset) { return x(row, (target + offset) % inputs); };
            y(row, target) = input(0) + std::abs(input(1)) + 0.5 * std::tanh(input(2)) + 0.1 * noise();
        }
    });
}

std::vector<FoldTask> tasksFor(const std::vector<ModelSpec>& specs, int folds) {
    std::vector<FoldTask> tasks;
    for (const ModelSpec& spec : specs) {
        for (int fold = 0; fold < folds; ++fold) {
            tasks.push_back({must(resolveSpec(spec)), fold});
        }
    }
    return tasks;
}

std::vector<FoldResult> trainTasks(const Dataset& dataset, const std::vector<FoldTask>& tasks, int threads) {
    std::vector<FoldResult> results(tasks.size());
    const auto onFold = [&](std::size_t task, const FoldResult& result) -> Result<void> {
        results[task] = result;
        return {};
    };
    must(trainSweep(dataset, tasks, threads, {}, {.onFold = onFold}, {}));
    return results;
}

double meanTestMse(std::span<const FoldResult> folds, std::size_t target) {
    double sum = 0;
    for (const FoldResult& fold : folds) {
        sum += fold.summary.scores.test.at(target).mse;
    }
    return sum / static_cast<double>(folds.size());
}

}  // namespace softsensor
