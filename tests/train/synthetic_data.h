#pragma once

#include <functional>
#include <random>

#include "data/dataset.h"
#include "train/sweep.h"

namespace softsensor {

/// Gives standard normal values, the same for every run.
using Noise = std::function<double()>;
/// Fills one row of both tables. It may read the rows before.
using RowMaker = std::function<void(std::size_t row, Matrix<double>& inputs, Matrix<double>& targets, const Noise&)>;

/// With the default split.
Dataset syntheticDataset(std::size_t rows, std::size_t inputs, std::size_t targets, const RowMaker& makeRow);

/// Independent normal inputs. Each target is a curved function of them with a variance near 1.5, plus noise of 0.01.
Dataset curvedDataset(std::size_t rows, std::size_t inputs = 3, std::size_t targets = 1);

/// The first `folds` folds of each spec.
std::vector<FoldTask> tasksFor(const std::vector<ModelSpec>& specs, int folds);

/// A result per task. Throws if the sweep fails.
std::vector<FoldResult> trainTasks(const Dataset& dataset, const std::vector<FoldTask>& tasks, int threads = 1);

double meanTestMse(std::span<const FoldResult> folds, std::size_t target = 0);

}  // namespace softsensor
