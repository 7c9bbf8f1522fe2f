// The search beside training every model of a small space.

#include <cmath>

#include <fmt/core.h>

#include "base/files.h"
#include "base/parallel.h"
#include "bench/benchmarks.h"
#include "search/model_search.h"
#include "support/results.h"
#include "support/shared_data.h"
#include "workflow/data_import.h"
#include "workflow/training.h"

namespace softsensor {
namespace {

/// The logarithms of energy and of validation error, the cheapest first.
using Front = std::vector<std::pair<double, double>>;

/// The area that a front beats, up to a corner that lies a tenth of its extent beyond the ends of `best`.
double hypervolume(const Front& front, const Front& best) {
    const double mostEnergy = best.back().first + (best.back().first - best.front().first) / 10;
    double level = best.front().second + (best.front().second - best.back().second) / 10;
    double area = 0;
    for (const auto& [energy, error] : front) {
        area += std::max(0.0, mostEnergy - energy) * std::max(0.0, level - error);
        level = std::min(level, error);
    }
    return area;
}

Front searchFor(double seconds, Project& project, const SearchRequest& request) {
    const auto end = SearchClock::now() + std::chrono::milliseconds(std::llround(1000 * seconds));
    const Exploration search = must(searchModels(project, request, {[end](const Verdict&) { return end; }}, {}, {}));
    const Verdict verdict = judge(search, must(project.contents()));
    Front front;
    for (const std::size_t index : verdict.front) {
        front.emplace_back(std::log(verdict.designs[index].circuit.cost.energyUj()),
                           std::log(verdict.designs[index].error));
    }
    return front;
}

/// Prints a row, and returns its share of the hypervolume in per cent.
double compareOn(const DataSource& source, std::uint64_t seed) {
    const Grid grid{
        .layers = {4, 5, 6}, .neurons = {3, 6, 12, 24, 48}, .bits = {3, 4, 6, 8}, .training = {.seed = seed}};
    const SearchRequest request{
        .dataset = 1, .goal = {.devices = {"ice40up5k"}}, .space = must(expandGrid(grid)), .seed = seed};
    const TemporaryFolder folder = must(TemporaryFolder::make());
    Project all = must(createProject(folder.path() / "all.ssproj", {&source, 1}));
    Project some = must(createProject(folder.path() / "some.ssproj", {&source, 1}));

    const double start = wallSeconds();
    must(trainModels(all, {.grid = grid}, {}, {}, {}));
    const Front best = searchFor(0, all, request);
    const double middle = wallSeconds();
    const Front found = searchFor(0.195 * (middle - start), some, request);
    const double seconds = wallSeconds() - middle;
    const double percent = 100 * hypervolume(found, best) / hypervolume(best, best);
    fmt::print("{:<22}{:>5}{:>10.1f}{:>10.1f}{:>8.1f}{:>8}{:>15.1f}\n", datasetNameOf(source), seed, middle - start,
               seconds, 100 * seconds / (middle - start), must(some.contents()).models.size(), percent);
    return percent;
}

}  // namespace

void benchmarkSearch() {
    const std::filesystem::path folder = sharedFile("datasets").value_or("SOFTSENSOR_SHARED is not set");
    fmt::print("60 models with all their circuits for the iCE40UP5K, on {} cores\n", availableCores());
    fmt::print("{:<22}{:>5}{:>10}{:>10}{:>8}{:>8}{:>15}\n", "Data", "Seed", "All, s", "Search, s", "Time %", "Models",
               "Hypervolume %");
    constexpr std::uint64_t kSeeds = 5;
    for (const char* const file : {"DS1.csv", "debutanizer_data.txt"}) {
        double sum = 0;
        for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
            sum += compareOn({.files = {folder / file}}, seed);
        }
        fmt::print("{:<63}{:>15.1f}\n", "Mean", sum / kSeeds);
    }
}

}  // namespace softsensor
