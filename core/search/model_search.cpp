#include "search/model_search.h"

#include <climits>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/parallel.h"
#include "project/settings_yaml.h"
#include "search/candidate_pool.h"
#include "search/fold_pattern.h"
#include "search/ranking.h"
#include "search/sketch.h"
#include "search/space.h"
#include "train/sweep.h"
#include "train/train_fold.h"

namespace softsensor {
namespace {

/// It does not follow the threads, so that their number changes neither the models tried nor their order.
constexpr std::size_t kModelsPerRound = 4;
constexpr int kFirstFolds = 2;
constexpr std::size_t kMostReusedModels = 200;
constexpr std::size_t kMostKeptTrials = 1000;

bool usesHistory(const ModelRecord& model) {
    return model.folds.front().history && !model.folds.front().history->taps.empty();
}

class ModelSearch {
public:
    ModelSearch(Project& project, const SearchRequest& request, const SearchHooks& hooks, const Toolbox& tools,
                const JobContext& job, ProjectContents contents, Dataset dataset, std::vector<Device> devices)
        : project_(project),
          request_(request),
          hooks_(hooks),
          tools_(tools),
          job_(job),
          contents_(std::move(contents)),
          dataset_(std::move(dataset)),
          devices_(std::move(devices)) {}

    Result<Exploration> run() {
        TRY(reuse());
        TRY(publish());
        if (verdict_.designs.empty() || SearchClock::now() < deadline_) {
            TRY(enter(request_.space.empty() ? usualSpace(request_.seed) : request_.space));
        }
        while (verdict_.designs.empty() || SearchClock::now() < deadline_) {
            TRY(enter(newNeighbours()));
            const double secondsLeft = std::chrono::duration<double>(deadline_ - SearchClock::now()).count();
            const double mostWork =
                verdict_.designs.empty() || seconds_ == 0 ? HUGE_VAL : secondsLeft * work_ / seconds_;
            std::vector<Candidate> chosen = pool_.take(kModelsPerRound, mostWork, Prospects(verdict_), pattern_);
            if (chosen.empty()) {
                break;
            }
            TRY(trainFurther(chosen));
            for (Candidate& candidate : chosen) {
                TRY(settle(std::move(candidate)));
            }
            TRY(publish());
        }
        for (const Candidate& candidate : pool_.candidates()) {
            drop(candidate);
        }
        TRY(publish());
        return found_;
    }

private:
    std::vector<double> linearErrors() const {
        std::vector<double> errors;
        for (const Baselines& fold : info_.baselines) {
            errors.push_back(errorOf(fold.linear, info_));
        }
        return errors;
    }

    /// Up to the first fold that is missing or failed.
    std::vector<double> errorsOf(const std::vector<FoldSummary>& folds) const {
        std::vector<double> errors;
        for (const FoldSummary& fold : folds) {
            if (fold.failure || fold.fold != std::ssize(errors) || !std::isfinite(errorOf(fold.scores, info_))) {
                break;
            }
            errors.push_back(errorOf(fold.scores, info_));
        }
        return errors;
    }

    void observe(const Trial& trial) {
        if (std::ssize(trial.errors) == info_.foldCount()) {
            pattern_.learn(trial.errors);
        }
        // The surrogate knows nothing of other ways to train.
        const TrainingSettings& training = trial.spec.training;
        const bool isComparable = !trial.spec.imported && training.recipe == Recipe::Tuned && !training.epochs;
        if (!trial.errors.empty() && std::ssize(trial.errors) <= info_.foldCount() &&
            (isComparable || std::ranges::count(request_.space, trial.spec) > 0)) {
            pool_.observe(trial.spec, trial.usesHistory, pattern_.foretell(trial.errors));
        }
    }

    Result<void> reuse() {
        job_.onProgress({"Costing the project's models"});
        std::vector<const ModelRecord*> complete;
        for (const ModelRecord* const model : rankedModels(contents_, request_.dataset)) {
            if (!model->spec.isFloat() && !model->folds.empty()) {
                const Trial trial{model->spec, usesHistory(*model), errorsOf(model->folds)};
                observe(trial);
                if (std::ssize(trial.errors) == info_.foldCount()) {
                    complete.push_back(model);
                    entered_.insert(toYaml(model->spec));
                }
            }
        }
        // A damaged record is replaced.
        if (const auto earlier = loadExploration(project_, request_.dataset); earlier && *earlier) {
            found_.dropped = (*earlier)->dropped;
            std::ranges::for_each(found_.dropped, [this](const Trial& trial) { observe(trial); });
        }
        complete = mostEconomical(complete, kMostReusedModels);
        std::vector<std::vector<Circuit>> circuits(complete.size());
        const auto cost = [&](std::size_t index) -> Result<void> {
            circuits[index] = TRY(circuitsOf(*complete[index]));
            return {};
        };
        TRY(inParallel(complete.size(), cost));
        for (const std::vector<Circuit>& some : circuits) {
            found_.circuits.insert(found_.circuits.end(), some.begin(), some.end());
        }
        found_.reusedModels = static_cast<int>(complete.size());
        return {};
    }

    Result<std::vector<Circuit>> circuitsOf(const ModelRecord& model) const {
        const int fold = bestFold(model, info_)->fold;
        const Network network = TRY(project_.loadNetwork(model.id, fold));
        const auto* const quantized = std::get_if<QuantizedNetwork>(&network);
        std::vector<Circuit> circuits =
            quantized != nullptr ? circuitsFor(*quantized, request_.goal, devices_) : std::vector<Circuit>();
        for (Circuit& circuit : circuits) {
            circuit.target.model = model.id;
            circuit.target.fold = fold;
        }
        return circuits;
    }

    Result<void> inParallel(std::size_t count, const std::function<Result<void>(std::size_t)>& task) const {
        return forEachInParallel(
            count, threads_, [&](std::size_t index) { return job_.stop.stop_requested() ? cancelled() : task(index); });
    }

    std::vector<ModelSpec> newNeighbours() {
        std::vector<ModelSpec> specs;
        for (const std::size_t index : verdict_.front) {
            const ModelId model = verdict_.designs[index].circuit.target.model;
            if (request_.space.empty() && refined_.insert(model).second) {
                std::ranges::move(neighboursOf(*contents_.model(model)), std::back_inserter(specs));
            }
        }
        return specs;
    }

    Result<FoldOrder> orderFor(const ModelSpec& spec, int fold) {
        if (spec.conversion) {
            const ModelRecord& source = *contents_.model(static_cast<ModelId>(spec.conversion->source));
            const FoldSummary& original = *source.fold(fold);
            return FoldOrder{
                spec,
                fold,
                {.bits = original.widths.value_or(NetworkWidths{8}).inputBits, .history = original.history},
                TRY(project_.loadNetwork(source.id, fold))};
        }
        const PlanRequest request = PlanRequest::of(spec);
        if (!plans_.contains(request)) {
            job_.onProgress({request.searchesHistory ? "Choosing the history" : "Checking the inputs"});
            plans_[request] = TRY(planInputs(dataset_, request, threads_, job_.stop));
        }
        return FoldOrder{spec, fold, plans_[request]};
    }

    /// Puts those into the pool that are new, and that fit a device.
    Result<void> enter(const std::vector<ModelSpec>& specs) {
        std::vector<FoldOrder> orders;
        for (const ModelSpec& spec : specs) {
            if (spec.isFloat() || isRepeat(spec) || !entered_.insert(toYaml(spec)).second) {
                continue;
            }
            orders.push_back(TRY(orderFor(spec, 0)));
        }
        std::vector<std::optional<Candidate>> candidates(orders.size());
        TRY(inParallel(orders.size(), [&](std::size_t index) -> Result<void> {
            const FoldOrder& order = orders[index];
            const SketchInputs inputs{order.inputs.bits, order.inputs.history.value_or(HistoryChoice{}).taps};
            const std::vector<Circuit> circuits =
                circuitsFor(sketchNetwork(order.spec, info_, inputs), request_.goal, devices_);
            if (const std::optional<Reach> reach = reachOf(circuits, request_.goal)) {
                const Effort effort = effortFor(dataset_, order);
                candidates[index] = {
                    order.spec, !inputs.history.empty(), *reach,
                    effort.costPerEpoch * static_cast<double>(effort.epochsInAll() * info_.foldCount())};
            }
            return {};
        }));
        for (std::optional<Candidate>& candidate : candidates) {
            if (candidate) {
                pool_.add(*std::move(candidate));
            }
        }
        return {};
    }

    /// Where no history helps, a model without any is the same as one that may have it.
    bool isRepeat(ModelSpec spec) const {
        if (std::exchange(spec.training.history, HistoryMode::Auto) == HistoryMode::Auto) {
            return false;
        }
        const auto plan = plans_.find(PlanRequest::of(spec));
        return plan != plans_.end() && plan->second.history.value_or(HistoryChoice{}).taps.empty() &&
               entered_.contains(toYaml(spec));
    }

    /// Doubles the folds of each, as far as the time allows. While there is no design, it trains them all.
    Result<void> trainFurther(std::vector<Candidate>& candidates) {
        std::vector<FoldTask> tasks;
        std::vector<Candidate*> owners;
        for (Candidate& candidate : candidates) {
            const auto done = static_cast<int>(candidate.folds.size());
            const int folds =
                std::min(verdict_.designs.empty() ? INT_MAX : std::max(kFirstFolds, 2 * done), info_.foldCount());
            for (int fold = done; fold < folds; ++fold) {
                FoldOrder order = TRY(orderFor(candidate.spec, fold));
                tasks.push_back({order.spec, fold, std::move(order.source), order.inputs.history, order.inputs});
                owners.push_back(&candidate);
            }
        }
        std::stop_source stop;
        const std::stop_callback forwardStop(job_.stop, [&] { stop.request_stop(); });
        const auto watchClock = [&](const EpochReport&) {
            if (!verdict_.designs.empty() && SearchClock::now() > deadline_) {
                stop.request_stop();
            }
        };
        std::vector<std::optional<FoldResult>> results(tasks.size());
        const auto onFold = [&](std::size_t task, const FoldResult& result) -> Result<void> {
            results[task] = result;
            reportProgress();
            return {};
        };
        const SearchClock::time_point start = SearchClock::now();
        const Result<void> trained = trainSweep(dataset_, tasks, threads_, tools_, {watchClock, onFold},
                                                {.stop = stop.get_token(), .onLog = job_.onLog});
        seconds_ += std::chrono::duration<double>(SearchClock::now() - start).count();
        for (std::size_t task = 0; task < tasks.size(); ++task) {
            if (Candidate& owner = *owners[task]; results[task] && tasks[task].fold == std::ssize(owner.folds)) {
                const double foldWork = owner.work / (info_.foldCount() - tasks[task].fold);
                owner.work -= foldWork;
                work_ += foldWork;
                owner.folds.push_back(*std::move(results[task]));
            }
        }
        const bool ranOutOfTime =
            !trained && trained.error().kind == ErrorKind::Cancelled && !job_.stop.stop_requested();
        return ranOutOfTime ? Result<void>() : trained;
    }

    /// Keeps it if it is complete, drops it if it failed or fits nowhere, and else puts it back.
    Result<void> settle(Candidate candidate) {
        std::vector<FoldSummary> summaries;
        std::ranges::transform(candidate.folds, std::back_inserter(summaries), &FoldResult::summary);
        const bool wasStarted = candidate.isStarted();
        candidate.errors = errorsOf(summaries);
        if (std::ssize(candidate.errors) == info_.foldCount()) {
            return keep(candidate);
        }
        if (candidate.errors.size() < summaries.size() ||
            (!wasStarted && candidate.isStarted() && !takeRealReach(candidate))) {
            drop(candidate);
        } else {
            pool_.add(std::move(candidate));
        }
        return {};
    }

    bool takeRealReach(Candidate& candidate) {
        const auto& network = std::get<QuantizedNetwork>(*candidate.folds.front().network);
        const std::optional<Reach> reach = reachOf(circuitsFor(network, request_.goal, devices_), request_.goal);
        if (reach) {
            pool_.correct(std::exchange(candidate.reach, *reach), *reach);
        }
        return reach.has_value();
    }

    Result<void> keep(const Candidate& candidate) {
        const ModelId id = TRY(project_.addModels(request_.dataset, {&candidate.spec, 1}, info_.foldCount())).front();
        ModelRecord model{id, request_.dataset, candidate.spec, info_.foldCount()};
        for (const FoldResult& fold : candidate.folds) {
            TRY(project_.storeFold(id, fold));
            model.folds.push_back(fold.summary);
        }
        std::ranges::move(TRY(circuitsOf(model)), std::back_inserter(found_.circuits));
        job_.onLog(fmt::format("Model {} has a validation MSE of {:.4g}.", id, model.scores()->validation.front().mse));
        std::erase_if(contents_.models, [id](const ModelRecord& known) { return known.id == id; });
        contents_.models.insert(std::ranges::upper_bound(contents_.models, id, {}, &ModelRecord::id), std::move(model));
        forgetTrialOf(candidate.spec);
        observe({candidate.spec, candidate.usesHistory, candidate.errors});
        ++found_.trainedModels;
        return {};
    }

    void drop(const Candidate& candidate) {
        found_.droppedModels += candidate.folds.empty() ? 0 : 1;
        if (candidate.isStarted()) {
            const Trial trial{candidate.spec, candidate.usesHistory, candidate.errors};
            observe(trial);
            forgetTrialOf(trial.spec);
            if (found_.dropped.size() < kMostKeptTrials) {
                found_.dropped.push_back(trial);
            }
        }
    }

    void forgetTrialOf(const ModelSpec& spec) {
        std::erase_if(found_.dropped, [&](const Trial& trial) { return trial.spec == spec; });
    }

    Result<void> publish() {
        found_.seconds = std::chrono::duration<double>(SearchClock::now() - start_).count();
        verdict_ = judge(found_, contents_);
        deadline_ = hooks_.deadline(verdict_);
        return storeExploration(project_, found_).map(hooks_.onProjectChanged);
    }

    void reportProgress() const {
        const double share = std::chrono::duration<double>(SearchClock::now() - start_) / (deadline_ - start_);
        job_.onProgress({"Searching", std::clamp(share, 0.0, 1.0)});
    }

    Project& project_;
    const SearchRequest& request_;
    const SearchHooks& hooks_;
    const Toolbox& tools_;
    const JobContext& job_;
    ProjectContents contents_;
    const Dataset dataset_;
    const std::vector<Device> devices_;
    const DatasetInfo& info_ = contents_.dataset(request_.dataset)->info;
    const int threads_ = request_.threads.value_or(availableCores());
    const SearchClock::time_point start_ = SearchClock::now();
    SearchClock::time_point deadline_;

    Exploration found_{request_.dataset, request_.goal};
    Verdict verdict_;
    CandidatePool pool_;
    FoldPattern pattern_{linearErrors()};
    std::map<PlanRequest, InputPlan> plans_;
    std::set<std::string> entered_;
    std::set<ModelId> refined_;
    double work_ = 0;  // Of all training so far, which took `seconds_`.
    double seconds_ = 0;
};

}  // namespace

Result<Exploration> searchModels(Project& project, const SearchRequest& request, const SearchHooks& hooks,
                                 const Toolbox& tools, const JobContext& job) {
    std::vector<Device> devices = TRY(devicesOf(request.goal));
    ProjectContents contents = TRY(project.contents());
    const DatasetRecord* const record = contents.dataset(request.dataset);
    if (record == nullptr || record->info.image) {
        return fail("the search needs a table of sensor readings",
                    "For images, train a model and build it on the devices that you want to compare.");
    }
    if (!request.space.empty() && std::ranges::all_of(request.space, &ModelSpec::isFloat)) {
        return failUsage("an FP32 model cannot become a circuit", "Search among 2 to 16 bits.");
    }
    Dataset dataset = TRY(project.loadDataset(request.dataset));
    return ModelSearch(project, request, hooks, tools, job, std::move(contents), std::move(dataset), std::move(devices))
        .run();
}

}  // namespace softsensor
