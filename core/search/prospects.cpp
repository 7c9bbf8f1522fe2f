#include "search/prospects.h"

#include <cmath>

namespace softsensor {
namespace {

constexpr double kGoalWeight = 3;
/// A lower error than all counts for this much cost beyond the dearest design, and so does a first design.
constexpr double kOpenEnd = 1;

}  // namespace

double logarithm(double error) {
    return std::log(std::clamp(error, 1e-300, 1e300));
}

std::optional<Reach> reachOf(std::span<const Circuit> circuits, const Goal& goal) {
    if (circuits.empty()) {
        return std::nullopt;
    }
    const auto isAllowed = [&](const Circuit& circuit) { return circuit.meets(goal, goal.axis()); };
    const bool anyIsAllowed = std::ranges::any_of(circuits, isAllowed);
    Reach reach{.frontCost = HUGE_VAL};
    for (const Circuit& circuit : circuits) {
        // One that misses other limits matters only as advice on which to relax.
        if (!anyIsAllowed || isAllowed(circuit)) {
            reach.frontCost = std::min(reach.frontCost, logarithm(circuit.measured(goal.axis(), goal)));
        }
        if (circuit.meets(goal)) {
            const double cost =
                goal.minimised == Measure::Error ? 0 : logarithm(circuit.measured(goal.minimised, goal));
            reach.goalCost = std::min(reach.goalCost.value_or(HUGE_VAL), cost);
        }
    }
    return reach;
}

Prospects::Prospects(const Verdict& verdict)
    : minimisesError_(verdict.goal().minimised == Measure::Error),
      isPriced_(verdict.goal().minimised == Measure::Price),
      errorLimit_(logarithm(std::min(verdict.errorLimit, verdict.usefulError))),
      usefulError_(logarithm(verdict.usefulError)) {
    const Goal& goal = verdict.goal();
    for (const std::size_t index : verdict.front) {
        const RatedDesign& design = verdict.designs[index];
        front_.push_back({logarithm(design.measured(goal.axis(), goal)), logarithm(design.error)});
    }
    if (!verdict.designs.empty() && verdict.designs.front().meetsGoal) {
        const RatedDesign& best = verdict.designs.front();
        leader_ = {minimisesError_ ? 0 : logarithm(best.measured(goal.minimised, goal)), logarithm(best.error)};
    }
}

double Prospects::frontErrorAt(double cost) const {
    const auto dearer = std::ranges::upper_bound(front_, cost, {}, &Point::cost);
    return dearer == front_.begin() ? usefulError_ : std::prev(dearer)->error;
}

double Prospects::promise(const Reach& reach, const Belief& error) const {
    double area = 0;
    double from = reach.frontCost;
    for (const Point& point : front_) {
        if (point.cost > from) {
            area += (point.cost - from) * error.expectedGain(frontErrorAt(from));
            from = point.cost;
        }
    }
    area += kOpenEnd * error.expectedGain(frontErrorAt(from));
    if (!reach.goalCost) {
        return area;
    }
    const double saving = leader_ ? leader_->cost - *reach.goalCost : kOpenEnd;
    // Between designs of one price, the error decides.
    const bool errorDecides = leader_ && (minimisesError_ || (isPriced_ && saving == 0));
    return area + kGoalWeight * (errorDecides ? error.expectedGain(leader_->error)
                                              : std::max(0.0, saving) * error.chanceBelow(errorLimit_));
}

bool Prospects::wouldLead(const Reach& reach, double error) const {
    return reach.goalCost && error <= errorLimit_ &&
           (!leader_ || std::pair(*reach.goalCost, error) < std::pair(leader_->cost, leader_->error));
}

void Prospects::assume(const Reach& reach, double error) {
    if (wouldLead(reach, error)) {
        leader_ = {*reach.goalCost, error};
    }
    if (error < frontErrorAt(reach.frontCost)) {
        std::erase_if(front_,
                      [&](const Point& point) { return point.cost >= reach.frontCost && point.error >= error; });
        front_.insert(std::ranges::upper_bound(front_, reach.frontCost, {}, &Point::cost), {reach.frontCost, error});
    }
}

}  // namespace softsensor
