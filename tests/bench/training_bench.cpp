#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <hwy/targets.h>

#include "base/parallel.h"
#include "bench/benchmarks.h"
#include "bench/fma_peak.h"
#include "support/results.h"
#include "train/kernels.h"
#include "train/synthetic_data.h"

namespace softsensor {
namespace {

struct Workload {
    const Dataset* dataset;
    std::vector<int> hidden;

    std::string shape() const {
        return fmt::format("{}-{}-{}", dataset->inputNames.size(), fmt::join(hidden, "-"), dataset->targetNames.size());
    }

    /// Only the matrix products count: forward, weight gradients, and deltas for all but the inputs.
    double operationsPerEpoch() const {
        std::size_t weights = hidden.back() * dataset->targetNames.size();
        for (std::size_t layer = 1; layer < hidden.size(); ++layer) {
            weights += std::size_t{1} * hidden[layer - 1] * hidden[layer];
        }
        const std::size_t first = dataset->inputNames.size() * hidden.front();
        return 2.0 * static_cast<double>(dataset->split.trainingRows(0).size() * (3 * weights + 2 * first) +
                                         dataset->split.validationRows(0).size() * (weights + first));
    }
};

/// As many rows in each role as the authors' split of DS1 has. The time does not depend on the values.
Dataset likeDs1() {
    Dataset dataset = curvedDataset(1807);
    for (std::size_t row = 0; row < dataset.rowCount(); ++row) {
        dataset.split.roles[row] = row < 1536 ? static_cast<RowRole>(row % 7) : kTestRow;
    }
    return dataset;
}

/// Every epoch is quantised, unless `bits` means FP32.
ModelSpec timedSpec(const Workload& workload, int bits, TrainingSettings training) {
    training.history = HistoryMode::None;
    training.start = StartPoint::Scratch;
    training.restarts = 1;
    training.patience = 0;
    return {.hidden = workload.hidden, .bits = bits, .widths = {.inputBits = 8}, .training = training};
}

/// The median, validation included.
double secondsPerEpoch(const Workload& workload, int bits, Recipe recipe, Engine engine) {
    const int epochs =
        std::clamp(static_cast<int>(4e9 / workload.operationsPerEpoch()), 30, engine == Engine::Torch ? 60 : 2000);
    const ModelSpec spec = timedSpec(workload, bits, {.recipe = recipe, .engine = engine, .epochs = epochs});
    std::vector<double> times;
    const SweepObserver observer{.onEpoch = [&](const EpochReport&) { times.push_back(wallSeconds()); },
                                 .onFold = [](std::size_t, const FoldResult&) { return Result<void>(); }};
    must(trainSweep(*workload.dataset, tasksFor({spec}, 1), 1, {}, observer, {}));
    std::adjacent_difference(times.begin(), times.end(), times.begin());
    std::ranges::sort(times);
    return times.at(times.size() / 2);
}

void compareSteps(std::span<const Workload> workloads, bool withTorch) {
    const double peak = measureFmaPeak();
    fmt::print("\n{}, one thread, batch 100. FMA peak: {:.1f} GFLOP/s\n", bestKernels().instructionSet, peak / 1e9);
    fmt::print("{:<24}{:>7}{:>8}{:>6}{:>11}{:>9}{:>13}{:>8}\n", "shape", "rows", "recipe", "bits", "fused ms",
               "of peak", "LibTorch ms", "ratio");
    for (const auto& [recipe, bits] : {std::pair{Recipe::Tuned, 8}, {Recipe::Paper, 8}, {Recipe::Tuned, kFloatBits}}) {
        for (const Workload& workload : workloads) {
            const double fused = secondsPerEpoch(workload, bits, recipe, Engine::Fused);
            fmt::print("{:<24}{:>7}{:>8}{:>6}{:>11.4f}{:>7.0f} %", workload.shape(), workload.dataset->rowCount(),
                       nameOf(recipe), bits, 1e3 * fused, 100 * workload.operationsPerEpoch() / fused / peak);
            if (withTorch) {
                const double torch = secondsPerEpoch(workload, bits, recipe, Engine::Torch);
                fmt::print("{:>13.2f}{:>8.1f}", 1e3 * torch, torch / fused);
            }
            fmt::print("\n");
        }
    }
}

void compareThreads(const Workload& workload) {
    const int cores = availableCores();
    const std::vector<ModelSpec> specs(std::max(2, cores), timedSpec(workload, 8, {.epochs = 300}));
    const std::vector<FoldTask> tasks = tasksFor(specs, 7);
    fmt::print("\n{} runs of {}\n", tasks.size(), workload.shape());
    double alone = 0;
    for (int threads = 1; threads < 2 * cores; threads *= 2) {
        const double start = wallSeconds();
        trainTasks(*workload.dataset, tasks, std::min(threads, cores));
        const double seconds = wallSeconds() - start;
        alone = threads == 1 ? seconds : alone;
        fmt::print("{:>3} threads: {:.2f} s, {:.2f} times one\n", std::min(threads, cores), seconds, alone / seconds);
    }
}

}  // namespace

void benchmarkTraining() {
    const Dataset small = likeDs1();
    const Dataset longer = curvedDataset(30'000, 17, 2);
    const Dataset wide = curvedDataset(5000, 200, 1);
    const std::vector<Workload> workloads{{&small, paperShape(4, 10)}, {&small, paperShape(5, 30)},
                                          {&small, paperShape(6, 60)}, {&small, paperShape(7, 120)},
                                          {&longer, {45, 23}},         {&wide, {256, 7}}};
    const Result<std::filesystem::path> worker = Toolbox().find(Tool::TorchWorker);
    if (!worker) {
        fmt::print("{}\n", describe(worker.error()));
    }
    compareSteps(workloads, worker.has_value());
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0 && (hwy::SupportedTargets() & (HWY_AVX3 | HWY_AVX3_DL)) != 0) {
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        compareSteps(workloads, /*withTorch=*/false);
        hwy::SetSupportedTargetsForTest(0);
    }
    compareThreads(workloads[2]);
}

}  // namespace softsensor
