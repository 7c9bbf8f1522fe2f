// Whole studies on the public data sets.

#include <fmt/format.h>
#include <sys/resource.h>

#include "base/parallel.h"
#include "bench/benchmarks.h"
#include "support/shared_data.h"
#include "train/synthetic_data.h"

namespace softsensor {
namespace {

constexpr int kFolds = 7;

Dataset ds1WithAuthorsSplit() {
    if (!sharedFile("datasets")) {
        throw std::runtime_error("Set SOFTSENSOR_SHARED to the folder that holds the real data.");
    }
    return sharedDataset("DS1.csv", {}, "DS1.split.csv");
}

/// A cell per shape, with the mean test MSE of the folds for each of three seeds.
void printRow(std::string_view title, const Dataset& dataset, ModelSpec spec,
              const std::vector<std::vector<int>>& shapes) {
    std::vector<std::vector<double>> errors(shapes.size());
    for (spec.training.seed = 1; spec.training.seed <= 3; ++spec.training.seed) {
        std::vector<ModelSpec> specs;
        for (const std::vector<int>& hidden : shapes) {
            specs.emplace_back(spec).hidden = hidden;
        }
        const std::vector<FoldResult> results = trainTasks(dataset, tasksFor(specs, kFolds), availableCores());
        for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
            errors[shape].push_back(meanTestMse(std::span(results).subspan(shape * kFolds, kFolds)));
        }
    }
    fmt::print("{:<40}", title);
    for (const std::vector<double>& seeds : errors) {
        fmt::print("{:<21}", fmt::format("{:#.4g}", fmt::join(seeds, " ")));
    }
    fmt::print("\n");
}

}  // namespace

void benchmarkAccuracy() {
    const Dataset ds1 = ds1WithAuthorsSplit();
    const std::vector shapes{paperShape(4, 10), paperShape(5, 30), paperShape(6, 60)};
    const TrainingSettings noHistory{.history = HistoryMode::None};
    fmt::print("Test MSE, the mean of {} folds, for seeds 1, 2 and 3\n\n", kFolds);
    fmt::print("{:<40}{:<21}{:<21}{}\n", "DS1, the authors' split", "4x10", "5x30", "6x60");
    for (const int bits : {kFloatBits, 8, 6, 4, 2}) {
        printRow(fmt::format("{} bits, no history", bits), ds1, {.bits = bits, .training = noHistory}, shapes);
    }
    printRow("4 bits, 4-bit inputs, no history", ds1, {.bits = 4, .widths = {.inputBits = 4}, .training = noHistory},
             shapes);
    for (const int bits : {8, 4}) {
        printRow(fmt::format("{} bits, history", bits), ds1, {.bits = bits}, shapes);
    }
    for (const int bits : {kFloatBits, 8, 6, 4}) {
        printRow(fmt::format("paper recipe, {} bits", bits), ds1, {.bits = bits, .training = {.recipe = Recipe::Paper}},
                 shapes);
    }
    fmt::print("\nDS1, the default split\n");
    const Dataset blocks = sharedDataset("DS1.csv");
    printRow("8 bits, no history", blocks, {.training = noHistory}, shapes);
    printRow("8 bits, history", blocks, {}, shapes);
    fmt::print("\n{:<40}5x30\n", "8 bits, the default split");
    printRow("debutanizer", sharedDataset("debutanizer_data.txt"), {}, {shapes[1]});
    printRow("gas turbine 2011, NOX", sharedDataset("gt_2011.csv", {"NOX"}, {}, {"CO"}), {}, {shapes[1]});
    printRow("power plant", sharedDataset("Folds5x2_pp.csv"), {}, {shapes[1]});
}

void benchmarkGrid() {
    const Dataset ds1 = ds1WithAuthorsSplit();
    std::vector<ModelSpec> specs;
    for (const int layers : {4, 5, 6, 7}) {
        for (const int neurons : {10, 30, 60, 120}) {
            for (const int bits : {kFloatBits, 8, 6, 4}) {
                specs.push_back({.hidden = paperShape(layers, neurons),
                                 .bits = bits,
                                 .training = {.history = HistoryMode::None, .restarts = 1}});
            }
        }
    }
    const double start = wallSeconds();
    const std::vector<FoldResult> results = trainTasks(ds1, tasksFor(specs, kFolds), availableCores());
    const double seconds = wallSeconds() - start;
    fmt::print("Test MSE for FP32 and 8, 6 and 4 bits\n");
    for (std::size_t index = 0; index < specs.size(); ++index) {
        const ModelSpec& spec = specs[index];
        fmt::print("{}{:>7.1f}{}",
                   spec.isFloat() ? fmt::format("{}x{:<4}", spec.paperLayerCount(), spec.hidden[0]) : "",
                   meanTestMse(std::span(results).subspan(index * kFolds, kFolds)), index % 4 == 3 ? "\n" : "");
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} runs in {:.1f} s on {} threads ({} s of processor time), at most {} MB in memory\n", results.size(),
               seconds, availableCores(), usage.ru_utime.tv_sec + usage.ru_stime.tv_sec, usage.ru_maxrss / 1024);
}

}  // namespace softsensor
