#pragma once
// What a user logged on a board, beside what was simulated and estimated.

#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

/// A board's answers to the test vectors, compared with integer inference.
struct BoardOutputs {
    std::string file;
    std::int64_t vectors = 0;
    std::int64_t mismatches = 0;
    std::string firstMismatch;
    double largestDifference = 0;  // Of the first target, in its units.
    /// Of the first target, over the vectors that are test rows. Nothing without any, or for a classifier.
    std::optional<double> testMse;
    std::optional<double> simulatedTestMse;
    /// The first target for the first rows of the log, in its units.
    std::vector<double> logged;
    std::vector<double> simulated;
};

struct BoardPower {
    std::string file;
    std::int64_t readings = 0;
    double meanMw = 0;
    double lowestMw = 0;
    double highestMw = 0;

    /// Over the circuit's simulated latency.
    double energyUj(const Synthesis& synthesis) const { return microjoules(meanMw, synthesis.latencyUs()); }
};

struct BoardResults {
    std::optional<BoardOutputs> outputs;
    std::optional<BoardPower> power;
};

/// Nothing unless the board gave a wrong answer.
std::optional<Error> mismatchOf(const BoardResults& results);

/// As outcomeOf a build, unless its board gave a wrong answer.
std::string outcomeOf(const BuildRecord& build, const BoardResults& results);

/// A row per figure: ours with its origin, then the board's.
TextTable boardTable(const BoardResults& results, const BuildRecord& build, const DatasetInfo& info);

/// Sentences: where the board's figures come from, and what they show.
std::vector<std::string> describeBoard(const BoardResults& results, const BuildRecord& build);

/// The board's first output against the simulated one.
XyChart boardChart(const BoardOutputs& outputs, const DatasetInfo& info);

}  // namespace softsensor
