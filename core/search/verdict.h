#pragma once
// What follows from the circuits that a search has found. Test errors are carried along, and decide nothing.

#include "search/exploration.h"

namespace softsensor {

/// A circuit with its model's error. Once it is built, its cost is that of the tools.
struct RatedDesign {
    Circuit circuit;
    double error = 0;  // See errorOf.
    double validationMse = 0;
    double testMse = 0;
    std::optional<BuildId> build;  // Set if it was simulated and synthesised without a fault.
    bool meetsGoal = false;
    Origin areaOrigin = Origin::Estimated;
    Origin powerOrigin = Origin::Estimated;

    double measured(Measure measure, const Goal& goal) const {
        return measure == Measure::Error ? error : circuit.measured(measure, goal);
    }
};

/// Limits that, all raised to these values, would admit a design.
using Relaxation = std::vector<std::pair<Measure, double>>;

struct Verdict {
    Exploration search;
    /// Those that meet the goal come first, from the best down. A design that failed its build is left out.
    std::vector<RatedDesign> designs;
    std::vector<std::size_t> front;       // Error against the goal's axis, the cheapest first.
    std::optional<std::size_t> choice;    // The best that meets the goal and is verified.
    double errorLimit = 0;                // All that the goal asks of `error`. It may be infinite.
    double usefulError = 0;               // A design with more has no place on the front.
    std::vector<Relaxation> relaxations;  // Alternatives, where no design meets the goal.

    const Goal& goal() const { return search.goal; }
    const RatedDesign* chosen() const { return choice ? &designs[*choice] : nullptr; }
    /// The designs that meet the goal, and by their estimates clearly beat the choice. Without one, all that meet it.
    std::vector<const RatedDesign*> challengers() const;
};

/// The validation MSE. With several targets it is their validation loss, in the first one's units.
double errorOf(const Scores& scores, const DatasetInfo& dataset);

/// The designs that none beats in both error and `axis`, the cheapest first.
std::vector<std::size_t> frontAlong(const Verdict& verdict, Measure axis);

Verdict judge(Exploration search, const ProjectContents& contents);

}  // namespace softsensor
