#pragma once
// What a model would add to the designs that a search has so far. Errors and costs are logarithms here.

#include "search/surrogate.h"
#include "search/verdict.h"

namespace softsensor {

/// Where a model's circuits lie, whatever its error.
struct Reach {
    double frontCost = 0;            // The least along the front's axis.
    std::optional<double> goalCost;  // The least of what is minimised, if any circuit meets the limits.
};

/// Nothing if there are no circuits.
std::optional<Reach> reachOf(std::span<const Circuit> circuits, const Goal& goal);

class Prospects {
public:
    explicit Prospects(const Verdict& verdict);

    /// The area that a model is expected to add below the front, with more weight on the goal itself.
    double promise(const Reach& reach, const Belief& error) const;
    /// Goes on as if a model had this error.
    void assume(const Reach& reach, double error);

private:
    struct Point {
        double cost;
        double error;
    };

    double frontErrorAt(double cost) const;
    bool wouldLead(const Reach& reach, double error) const;

    bool minimisesError_;
    bool isPriced_;
    double errorLimit_;
    double usefulError_;
    std::vector<Point> front_;  // The cheapest first.
    std::optional<Point> leader_;
};

/// Of an error, which may be 0.
double logarithm(double error);

}  // namespace softsensor
