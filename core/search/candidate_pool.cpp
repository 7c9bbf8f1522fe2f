#include "search/candidate_pool.h"

#include <cmath>

namespace softsensor {
namespace {

/// As much as an error 1 % lower, over a third more cost.
constexpr double kLeastPromise = 0.003;
constexpr std::size_t kMostObservations = 400;  // The surrogate's time grows with their cube.

double distanceFromUsual(const Candidate& candidate) {
    const Traits usual = traitsOf({.hidden = {10}, .bits = 8}, /*usesHistory=*/true);
    const Traits traits = traitsOf(candidate.spec, candidate.usesHistory);
    double distance = 0;
    for (std::size_t index = 0; index < usual.size(); ++index) {
        distance += std::abs(traits[index] - usual[index]);
    }
    return distance;
}

}  // namespace

void CandidatePool::add(Candidate candidate) {
    candidates_.push_back(std::move(candidate));
}

void CandidatePool::observe(const ModelSpec& spec, bool usesHistory, const Belief& logError) {
    if (observations_.size() == kMostObservations) {
        observations_.erase(
            std::ranges::max_element(observations_, {}, [](const Observation& known) { return known.logError.mean; }));
    }
    observations_.push_back({traitsOf(spec, usesHistory), logError});
}

void CandidatePool::correct(const Reach& sketched, const Reach& real) {
    costErrors_ += real.frontCost - sketched.frontCost;
    ++corrections_;
}

Reach CandidatePool::reachOf(const Candidate& candidate) const {
    Reach reach = candidate.reach;
    const double shift = candidate.isStarted() ? 0 : costErrors_ / (corrections_ + 1);
    // The goal's cost is the front's, unless it is a price or none at all.
    if (reach.goalCost == reach.frontCost) {
        *reach.goalCost += shift;
    }
    reach.frontCost += shift;
    return reach;
}

Candidate CandidatePool::remove(std::vector<Candidate>::iterator place) {
    Candidate removed = std::move(*place);
    candidates_.erase(place);
    return removed;
}

std::vector<Candidate> CandidatePool::take(std::size_t count, double mostWork, Prospects prospects,
                                           const FoldPattern& pattern) {
    std::vector<Observation> assumed = observations_;
    for (const Candidate& each : candidates_) {
        if (each.isStarted()) {
            assumed.push_back({traitsOf(each.spec, each.usesHistory), pattern.foretell(each.errors)});
        }
    }
    if (assumed.empty() && !candidates_.empty()) {
        return {remove(std::ranges::min_element(candidates_, {}, distanceFromUsual))};
    }
    std::vector<Candidate> taken;
    while (taken.size() < count && !candidates_.empty()) {
        const Surrogate surrogate(assumed);
        const auto beliefIn = [&](const Candidate& each) {
            return each.isStarted() ? each.prior.with(pattern.foretell(each.errors))
                                    : surrogate.predict(traitsOf(each.spec, each.usesHistory));
        };
        auto best = candidates_.end();
        double bestRate = 0;
        for (auto each = candidates_.begin(); each != candidates_.end(); ++each) {
            const double promise = each->work <= mostWork ? prospects.promise(reachOf(*each), beliefIn(*each)) : 0;
            if (promise >= kLeastPromise && promise / each->work > bestRate) {
                best = each;
                bestRate = promise / each->work;
            }
        }
        if (best == candidates_.end()) {
            break;
        }
        const Belief belief = beliefIn(*best);
        if (!best->isStarted()) {
            best->prior = belief;
            assumed.push_back({traitsOf(best->spec, best->usesHistory), {belief.mean}});
        }
        prospects.assume(reachOf(*best), belief.mean);
        mostWork -= best->work;
        taken.push_back(remove(best));
    }
    return taken;
}

}  // namespace softsensor
