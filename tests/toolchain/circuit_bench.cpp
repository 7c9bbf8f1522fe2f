// Figures for the circuits, on seeded random networks. docs/circuits.md lists the commands.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/parallel.h"
#include "cost/estimates.h"
#include "hdl/circuits.h"
#include "support/results.h"
#include "toolchain/cost_bench.h"
#include "toolchain/multiplier_bench.h"
#include "toolchain/synthesis.h"

namespace softsensor {
namespace {

using Arguments = std::vector<std::string>;

/// Prints one row. `sequential` also takes the paper's formats, as the power model's fit needs.
bool printRow(const std::string& mode, const std::string& device, int layers, int neurons, int bits) {
    RandomNetworkShape shape = paperShape(layers, neurons, bits);
    CircuitOptions options;
    if (mode == "sequential") {
        shape = paperShapeAndFormats(layers, neurons, bits);
        options.architecture = Architecture::Sequential;
    }
    const auto start = std::chrono::steady_clock::now();
    const Design design = designOf(randomNetwork(shape, 1), device, options, 50);
    Synthesis result{.resources = estimateResources(design), .cycles = design.plan.schedule.cycles};
    std::string verdict = "estimated";
    if (mode != "plan") {
        result = must(synthesiseDesign(design, {}, {}));
        verdict = result.problem ? result.problem->cause : "passed";
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    const auto figure = [](std::optional<double> value) { return value ? fmt::format("{:.3g}", *value) : ""; };
    fmt::print("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{:.0f},{}\n", device, layers, neurons, bits,
               papersCycles(shape), result.cycles, design.plan.lanes, usedOf(result.resources, Resource::Luts),
               usedOf(result.resources, Resource::FlipFlops), usedOf(result.resources, Resource::Dsps),
               usedOf(result.resources, Resource::RamBlocks), figure(result.fmaxMhz), figure(result.togglesPerCycle),
               figure(result.power ? std::optional(result.power->totalMw()) : std::nullopt), figure(result.energyUj()),
               seconds.count(), verdict);
    std::fflush(stdout);
    return verdict == "passed" || verdict == "estimated";
}

bool printTable(const Arguments& arguments) {
    fmt::print(
        "device,layers,neurons,bits,paper_cycles,cycles,lanes,luts,flip_flops,dsps,ram_blocks,fmax_mhz,toggles,power_"
        "mw,"
        "energy_uj,seconds,verdict\n");
    bool passed = true;
    for (const Device& device : builtInDevices()) {
        for (int layers = 4; layers <= 7; ++layers) {
            for (const int neurons : {10, 30, 60, 120}) {
                for (const int bits : {4, 6, 8}) {
                    const std::string name = fmt::format("{}x{}x{}-{}", layers, neurons, bits, device.id);
                    if (arguments.size() < 2 || name.starts_with(arguments[1])) {
                        passed &= printRow(arguments[0], device.id, layers, neurons, bits);
                    }
                }
            }
        }
    }
    return passed;
}

bool checkRandomDesigns(const std::string& mode, int first, int last) {
    const std::vector<Device>& devices = builtInDevices();
    std::atomic<bool> passed = true;
    const auto check = [&](std::size_t index) -> Result<void> {
        const int seed = first + static_cast<int>(index / devices.size());
        const std::string& device = devices[index % devices.size()].id;
        CircuitOptions options = awkwardOptions(seed);
        options.board = "axi-stream";
        const Design design =
            mode == "random" ? designOf(awkwardNetwork(seed), device, options) : awkwardSpecialDesign(seed, device);
        Result<Verification> result = (mode == "special-rtl" ? verifyRtl : verifyNetlist)(design, {}, {});
        if (result && result->passed() && result->cycles != design.plan.schedule.cycles) {
            result = fail(
                fmt::format("it takes {} cycles, not the planned {}", result->cycles, design.plan.schedule.cycles), "");
        }
        fmt::print("seed {} on {}: {}\n", seed, device,
                   result ? fmt::format("{} of {} vectors wrong. {}", result->mismatches, result->vectors,
                                        result->firstMismatch)
                          : describe(result.error()));
        std::fflush(stdout);
        if (!result || !result->passed()) {
            passed = false;
        }
        return {};
    };
    must(forEachInParallel((last - first + 1) * devices.size(), availableCores(), check));
    return passed;
}

}  // namespace
}  // namespace softsensor

int main(int argc, char** argv) try {
    const softsensor::Arguments arguments(argv + 1, argv + argc);
    const std::string mode = arguments.empty() ? "" : arguments[0];
    if (mode == "plan" || mode == "parallel" || mode == "sequential") {
        return softsensor::printTable(arguments) ? 0 : 1;
    }
    if (mode == "multipliers") {
        softsensor::printMultiplierTable();
        return 0;
    }
    if (mode == "cost" && arguments.size() == 3) {
        return softsensor::printCostTable(std::stoi(arguments[1]), std::stoi(arguments[2])) ? 0 : 1;
    }
    if ((mode == "random" || mode == "special" || mode == "special-rtl") && arguments.size() == 3) {
        return softsensor::checkRandomDesigns(mode, std::stoi(arguments[1]), std::stoi(arguments[2])) ? 0 : 1;
    }
    fmt::print(
        stderr,
        "Usage: softsensor-circuit-bench plan|parallel|sequential [5x30x8-ice40up5k, or the start of such a name]\n"
        "       softsensor-circuit-bench cost|random|special|special-rtl FIRST_SEED LAST_SEED\n"
        "       softsensor-circuit-bench multipliers\n");
    return 2;
} catch (const std::exception& problem) {
    fmt::print(stderr, "{}\n", problem.what());
    return 1;
}
