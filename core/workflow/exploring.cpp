#include "workflow/exploring.h"

#include "workflow/hardware.h"

namespace softsensor {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int kMostFinalists = 6;
constexpr double kMostShareForBuilding = 0.6;
/// Time is kept for the leader and for a second try.
constexpr double kBuildsAllowedFor = 2.2;

/// On two idle cores of an ordinary machine.
Seconds expectedBuildTime(const Circuit& circuit) {
    const bool isUnrolled = circuit.target.options.architecture == Architecture::Unrolled;
    return Seconds(8 + circuit.cost.luts / (isUnrolled ? 50 : 70));
}

/// Builds the designs in turn, from the best down, until the best that is left is a verified one.
class Finals {
public:
    Finals(Project& project, const Exploration& search, SearchClock::time_point end)
        : project_(project), search_(search), end_(end) {}

    Result<void> run(const Toolbox& tools, const std::function<void()>& onProjectChanged, const JobContext& job) {
        for (int round = 0; round < kMostFinalists; ++round) {
            const Verdict verdict = judge(search_, TRY(project_.contents()));
            const RatedDesign* const next = nextFinalist(verdict);
            if (next == nullptr) {
                break;
            }
            const BuildRequest request = requestOf(tried_.emplace_back(next->circuit.target));
            const SearchClock::time_point start = SearchClock::now();
            TRY(buildModels(project_, {&request, 1}, tools, onProjectChanged, job));
            slowness_ = next->build ? slowness_ : (SearchClock::now() - start) / expectedBuildTime(next->circuit);
        }
        return {};
    }

private:
    const RatedDesign* nextFinalist(const Verdict& verdict) const {
        const RatedDesign* const chosen = verdict.chosen();
        // An earlier build may be of other sources. If it is not, this takes no time.
        if (chosen != nullptr && std::ranges::count(tried_, chosen->circuit.target) == 0) {
            return chosen;
        }
        const std::vector<const RatedDesign*> challengers = verdict.challengers();
        Seconds allowed = end_ - SearchClock::now();
        if (chosen == nullptr && !challengers.empty()) {
            allowed = std::max(allowed, kBuildsAllowedFor * quickestOf(challengers));
        }
        const auto next =
            std::ranges::find_if(challengers, [&](const RatedDesign* design) { return timeFor(*design) <= allowed; });
        return next != challengers.end() ? *next : nullptr;
    }

    Seconds timeFor(const RatedDesign& design) const { return slowness_ * expectedBuildTime(design.circuit); }

    Seconds quickestOf(const std::vector<const RatedDesign*>& designs) const {
        return timeFor(
            **std::ranges::min_element(designs, {}, [&](const RatedDesign* each) { return timeFor(*each); }));
    }

    Project& project_;
    const Exploration& search_;
    SearchClock::time_point end_;
    std::vector<BuildTarget> tried_;
    double slowness_ = 1;
};

}  // namespace

Result<Verdict> explore(Project& project, const SearchRequest& request, const Toolbox& tools,
                        const std::function<void()>& onProjectChanged, const JobContext& job) {
    // Asking first names a missing tool before minutes of training, not after them.
    for (const Device& device : TRY(devicesOf(request.goal))) {
        const Board board = TRY(findBoard(request.goal.board.value_or(device.defaultBoard)));
        for (const Tool tool : toolsFor({.device = device, .board = board})) {
            TRY(tools.find(tool));
        }
    }
    const SearchClock::time_point start = SearchClock::now();
    TRY(forgetStaleFailures(project, request.dataset));
    const Seconds budget(60 * request.goal.minutes);
    const auto after = [start](Seconds time) {
        return start + std::chrono::duration_cast<SearchClock::duration>(time);
    };
    const auto deadline = [&](const Verdict& verdict) {
        const Circuit leader = verdict.designs.empty() ? Circuit{} : verdict.designs.front().circuit;
        return after(budget - std::min(kBuildsAllowedFor * expectedBuildTime(leader), kMostShareForBuilding * budget));
    };
    Exploration search = TRY(searchModels(project, request, {deadline, onProjectChanged}, tools, job));
    TRY(Finals(project, search, after(budget)).run(tools, onProjectChanged, job));
    search.seconds = Seconds(SearchClock::now() - start).count();
    search.isFinished = true;
    TRY(storeExploration(project, search));
    return judge(std::move(search), TRY(project.contents()));
}

Result<std::optional<Verdict>> loadVerdict(const Project& project, const ProjectContents& contents, DatasetId dataset) {
    std::optional<Exploration> search = TRY(loadExploration(project, dataset));
    return search ? std::optional(judge(*std::move(search), contents)) : std::nullopt;
}

}  // namespace softsensor
