#include <fmt/core.h>

#include "bench/benchmarks.h"
#include "train/synthetic_data.h"

namespace softsensor {

void benchmarkInference() {
    const Dataset small = curvedDataset(500);
    const Recording recording = curvedDataset(100'000).inputs;
    fmt::print("Million samples per second on one thread, from readings to predictions\n");
    fmt::print("{:<8}{:>10}{:>10}{:>10}\n", "shape", "8 bits", "16 bits", "FP32");
    for (const auto& [layers, neurons] : {std::pair{4, 10}, {5, 30}, {6, 60}, {7, 120}}) {
        fmt::print("{:<8}", fmt::format("{}x{}", layers, neurons));
        for (const int bits : {8, 16, kFloatBits}) {
            const ModelSpec spec{.hidden = paperShape(layers, neurons),
                                 .bits = bits,
                                 .training = {.history = HistoryMode::None, .restarts = 1, .epochs = 20}};
            const Network network = trainTasks(small, tasksFor({spec}, 1)).front().network.value();
            double best = 0;
            for (int trial = 0; trial < 5; ++trial) {
                const double start = wallSeconds();
                const auto samples = static_cast<double>(predict(network, recording).rows());
                best = std::max(best, samples / (wallSeconds() - start));
            }
            fmt::print("{:>10.2f}", best / 1e6);
        }
        fmt::print("\n");
    }
}

}  // namespace softsensor
