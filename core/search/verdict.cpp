#include "search/verdict.h"

#include <cmath>
#include <map>

#include "search/ranking.h"

namespace softsensor {
namespace {

/// On a linear plant no network beats the linear fit, so those this near the best are useful too.
constexpr double kNearBest = 1.1;
/// Estimates are not precise enough to promise less.
constexpr double kClearGain = 0.02;

void takeFiguresOf(const BuildRecord& build, CircuitCost& cost) {
    const Synthesis& synthesis = *build.synthesis;
    const auto used = [&](Resource resource) { return build.use(resource).value_or(ResourceUse{}).used; };
    cost = {synthesis.cycles,          synthesis.clockMhz,        used(Resource::Luts),       used(Resource::Dsps),
            used(Resource::RamBlocks), synthesis.power->staticMw, synthesis.power->dynamicMw, cost.clockingMw};
}

std::vector<RatedDesign> rate(const Exploration& search, const ProjectContents& contents) {
    std::multimap<ModelId, const BuildRecord*> builds;
    for (const BuildRecord& build : contents.builds) {
        builds.emplace(build.target.model, &build);
    }
    std::vector<RatedDesign> designs;
    for (const Circuit& circuit : search.circuits) {
        const ModelRecord* const model = contents.model(circuit.target.model);
        const FoldSummary* const fold = model != nullptr ? model->fold(circuit.target.fold) : nullptr;
        if (fold == nullptr || fold->failure || model->dataset != search.dataset || !(circuit.cost.energyUj() > 0)) {
            continue;
        }
        const Scores scores = *model->scores();
        RatedDesign design{circuit, errorOf(scores, contents.dataset(model->dataset)->info),
                           scores.validation.front().mse, scores.test.front().mse};
        const auto [first, last] = builds.equal_range(model->id);
        const auto built =
            std::find_if(first, last, [&](const auto& entry) { return entry.second->target == circuit.target; });
        if (built != last) {
            const BuildRecord& build = *built->second;
            if (build.problem()) {
                continue;
            }
            if (build.synthesis && build.synthesis->power && build.verificationAt(VerificationLevel::Rtl) != nullptr) {
                design.build = build.id;
                design.areaOrigin = build.synthesis->resourceOrigin;
                design.powerOrigin = build.synthesis->powerOrigin;
                takeFiguresOf(build, design.circuit.cost);
            }
        }
        designs.push_back(std::move(design));
    }
    return designs;
}

double limited(const RatedDesign& design, Measure measure, const Goal& goal) {
    return measure == Measure::Error ? design.validationMse : design.measured(measure, goal);
}

Relaxation missedLimits(const RatedDesign& design, const Goal& goal) {
    Relaxation missed;
    for (const Measure measure : kMeasures) {
        if (const double value = limited(design, measure, goal); value > goal.limit(measure).value_or(HUGE_VAL)) {
            missed.emplace_back(measure, value);
        }
    }
    return missed;
}

/// For each limit that would do alone, its least change. If none would, the least change of several.
std::vector<Relaxation> relaxationsFor(const Verdict& verdict) {
    const Goal& goal = verdict.goal();
    const auto sizeOf = [&](const Relaxation& relaxation) {
        double factor = 1;
        for (const auto& [measure, value] : relaxation) {
            factor *= value / *goal.limit(measure);
        }
        return factor;
    };
    std::map<std::optional<Measure>, Relaxation> least;
    for (const RatedDesign& design : verdict.designs) {
        const Relaxation missed = missedLimits(design, goal);
        if (!missed.empty() && design.error <= verdict.usefulError) {
            Relaxation& known = least[missed.size() == 1 ? std::optional(missed.front().first) : std::nullopt];
            known = known.empty() || sizeOf(missed) < sizeOf(known) ? missed : known;
        }
    }
    if (least.size() > 1) {
        least.erase(std::nullopt);
    }
    std::vector<Relaxation> relaxations;
    for (const auto& entry : least) {
        relaxations.push_back(entry.second);
    }
    std::ranges::sort(relaxations, {}, sizeOf);
    return relaxations;
}

void applyLimits(Verdict& verdict, const DatasetInfo& info) {
    const Goal& goal = verdict.goal();
    const RatedDesign* best = nullptr;
    const auto standing = [&](const RatedDesign& design) {
        return std::pair(!design.circuit.meets(goal), design.error);
    };
    for (const RatedDesign& design : verdict.designs) {
        best = best == nullptr || standing(design) < standing(*best) ? &design : best;
    }
    const double lowest = best != nullptr ? best->error : 0;
    const std::optional<double> mostMse = goal.limit(Measure::Error);
    const double stated = mostMse && best != nullptr && best->validationMse > 0
                              ? *mostMse * (best->error / best->validationMse)
                              : mostMse.value_or(HUGE_VAL);
    const double near = goal.withinPercent ? lowest * (1 + *goal.withinPercent / 100) : HUGE_VAL;
    verdict.errorLimit = std::min(stated, near);
    verdict.usefulError = std::max({errorOf(info.meanBaselines(info.foldCount()).linear, info), kNearBest * lowest,
                                    std::isfinite(verdict.errorLimit) ? verdict.errorLimit : 0});
    for (RatedDesign& design : verdict.designs) {
        design.meetsGoal = missedLimits(design, goal).empty() &&
                           design.error <= std::min(near, mostMse ? HUGE_VAL : verdict.usefulError);
    }
}

std::vector<std::size_t> paretoFront(const std::vector<RatedDesign>& designs, const Goal& goal, Measure axis,
                                     const std::function<bool(const RatedDesign&)>& isEligible) {
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < designs.size(); ++index) {
        if (isEligible(designs[index])) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(designs[index].measured(axis, goal), designs[index].error);
    });
    std::vector<std::size_t> front;
    for (const std::size_t index : order) {
        if (front.empty() || designs[index].error < designs[front.back()].error) {
            front.push_back(index);
        }
    }
    return front;
}

}  // namespace

double errorOf(const Scores& scores, const DatasetInfo& dataset) {
    if (dataset.targets.size() == 1) {
        return scores.validation.front().mse;
    }
    const double spread = dataset.meanBaselines(dataset.foldCount()).mean.validation.front().mse;
    return validationLoss(scores, dataset) * (spread > 0 ? spread : 1) / static_cast<double>(dataset.targets.size());
}

std::vector<const RatedDesign*> Verdict::challengers() const {
    const Measure objective = goal().minimised;
    const double toBeat = choice ? chosen()->measured(objective, goal()) * (1 - kClearGain) : HUGE_VAL;
    std::vector<const RatedDesign*> better;
    for (const RatedDesign& design : designs) {
        if (design.meetsGoal && design.measured(objective, goal()) < toBeat) {
            better.push_back(&design);
        }
    }
    return better;
}

std::vector<std::size_t> frontAlong(const Verdict& verdict, Measure axis) {
    const Goal& goal = verdict.goal();
    const RatedDesign* const chosen = verdict.chosen();
    const auto isAllowed = [&](const RatedDesign& design) { return design.circuit.meets(goal, axis); };
    const bool anyIsAllowed = std::ranges::any_of(verdict.designs, isAllowed);
    const auto isEligible = [&](const RatedDesign& design) {
        // An estimate does not displace the design that was really built.
        const bool displacesChoice =
            chosen != nullptr && axis == goal.axis() && !design.build &&
            (&design < chosen ||
             (design.error <= chosen->error && design.measured(axis, goal) <= chosen->measured(axis, goal)));
        return design.error <= verdict.usefulError && (!anyIsAllowed || isAllowed(design)) && !displacesChoice;
    };
    return paretoFront(verdict.designs, goal, axis, isEligible);
}

Verdict judge(Exploration search, const ProjectContents& contents) {
    Verdict verdict{.search = std::move(search)};
    const Goal& goal = verdict.goal();
    verdict.designs = rate(verdict.search, contents);
    applyLimits(verdict, contents.dataset(verdict.search.dataset)->info);
    std::ranges::stable_sort(verdict.designs, {}, [&](const RatedDesign& design) {
        return std::tuple(!design.meetsGoal, design.measured(goal.minimised, goal), design.error,
                          design.measured(goal.axis(), goal), design.circuit.cost.luts);
    });
    const auto chosen = std::ranges::find_if(
        verdict.designs, [](const RatedDesign& design) { return design.meetsGoal && design.build; });
    if (chosen != verdict.designs.end()) {
        verdict.choice = chosen - verdict.designs.begin();
    }
    verdict.front = frontAlong(verdict, goal.axis());
    if (std::ranges::none_of(verdict.designs, &RatedDesign::meetsGoal)) {
        verdict.relaxations = relaxationsFor(verdict);
    }
    return verdict;
}

}  // namespace softsensor
