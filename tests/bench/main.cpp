#include <algorithm>
#include <cstdio>
#include <string_view>

#include <fmt/core.h>

#include "bench/benchmarks.h"

namespace {

struct Benchmark {
    std::string_view name;
    std::string_view purpose;
    void (*run)();
};

constexpr Benchmark kBenchmarks[] = {
    {"training", "ms per epoch of the fused and the LibTorch step, and scaling over threads",
     softsensor::benchmarkTraining},
    {"inference", "samples per second of integer and FP32 inference", softsensor::benchmarkInference},
    {"recoder", "the signed-digit recoder beside canonical recoding", softsensor::benchmarkRecoder},
    {"grid", "time and memory of the paper's grid; needs SOFTSENSOR_SHARED", softsensor::benchmarkGrid},
    {"accuracy", "test errors on the public data sets; needs SOFTSENSOR_SHARED", softsensor::benchmarkAccuracy},
    {"search", "the search's front beside that of all models; needs SOFTSENSOR_SHARED", softsensor::benchmarkSearch},
};

}  // namespace

int main(int count, char** arguments) {
    const auto* const chosen = std::ranges::find(kBenchmarks, count == 2 ? arguments[1] : "", &Benchmark::name);
    if (chosen == std::end(kBenchmarks)) {
        fmt::print(stderr, "Usage: softsensor-bench NAME\n");
        for (const Benchmark& benchmark : kBenchmarks) {
            fmt::print(stderr, "  {:<11}{}\n", benchmark.name, benchmark.purpose);
        }
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        chosen->run();
    } catch (const std::exception& problem) {
        fmt::print(stderr, "{}\n", problem.what());
        return 1;
    }
}
