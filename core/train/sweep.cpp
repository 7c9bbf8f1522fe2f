#include "train/sweep.h"

#include <map>
#include <mutex>

#include <fmt/core.h>

#include "base/parallel.h"
#include "train/fused_step.h"
#include "train/worker_link.h"

namespace softsensor {
namespace {

/// Passes events on one at a time, and turns them into progress.
class Reporter {
public:
    Reporter(const SweepObserver& observer, const JobContext& job, std::vector<Effort> efforts)
        : observer_(observer), job_(job), efforts_(std::move(efforts)), epochsDone_(efforts_.size()) {
        for (const Effort& effort : efforts_) {
            costInAll_ += effort.costPerEpoch * static_cast<double>(effort.epochsInAll());
        }
        job_.onProgress({kStage, 0});
    }

    void epochDone(const EpochReport& report) {
        const std::scoped_lock lock(mutex_);
        observer_.onEpoch(report);
        const Effort& effort = efforts_[report.task];
        advance(report.task, effort.epochsInAll() / effort.restarts * report.restart + report.loss.epoch);
    }

    Result<void> foldDone(std::size_t task, const FoldResult& result) {
        const std::scoped_lock lock(mutex_);
        TRY(observer_.onFold(task, result));
        advance(task, efforts_[task].epochsInAll());
        if (++foldsDone_ == efforts_.size()) {
            job_.onProgress({kStage, 1});
        }
        return {};
    }

private:
    static constexpr const char* kStage = "Training";
    static constexpr double kSmallestAdvance = 0.001;

    void advance(std::size_t task, std::int64_t epochs) {
        epochs = std::min(epochs, efforts_[task].epochsInAll());
        costDone_ +=
            efforts_[task].costPerEpoch * static_cast<double>(epochs - std::exchange(epochsDone_[task], epochs));
        if (const double share = std::min(costDone_ / costInAll_, 1.0); share >= reportedShare_ + kSmallestAdvance) {
            reportedShare_ = share;
            job_.onProgress({kStage, share});
        }
    }

    const SweepObserver& observer_;
    const JobContext& job_;
    const std::vector<Effort> efforts_;
    std::mutex mutex_;
    std::vector<std::int64_t> epochsDone_;
    std::size_t foldsDone_ = 0;
    double costInAll_ = 0;
    double costDone_ = 0;
    double reportedShare_ = 0;
};

Result<std::vector<FoldOrder>> ordersFor(const Dataset& dataset, std::span<const FoldTask> tasks, int threads,
                                         const JobContext& job) {
    std::map<PlanRequest, InputPlan> plans;
    std::vector<FoldOrder> orders;
    const int folds = dataset.split.foldCount();
    for (const FoldTask& task : tasks) {
        if (task.fold < 0 || task.fold >= folds) {
            return failUsage(fmt::format("the split has no fold {}", task.fold),
                             fmt::format("Use 0 to {}.", folds - 1));
        }
        if (task.source || dataset.image) {
            orders.push_back({.spec = task.spec,
                              .fold = task.fold,
                              .inputs = {.history = task.sourceHistory},
                              .source = task.source});
            continue;
        }
        const PlanRequest request = PlanRequest::of(task.spec);
        if (task.inputs) {
            plans[request] = *task.inputs;
        } else if (!plans.contains(request)) {
            job.onProgress({request.searchesHistory ? "Choosing the history" : "Checking the inputs"});
            plans[request] = TRY(planInputs(dataset, request, threads, job.stop));
        }
        orders.push_back({.spec = task.spec, .fold = task.fold, .inputs = plans[request]});
    }
    return orders;
}

}  // namespace

bool needsWorker(const ModelSpec& spec) {
    return spec.training.engine == Engine::Torch &&
           (!spec.conversion || spec.conversion->method == ConversionMethod::FineTuned);
}

Result<void> trainSweep(const Dataset& dataset, std::span<const FoldTask> tasks, int threads, const Toolbox& tools,
                        const SweepObserver& observer, const JobContext& job) {
    std::optional<WorkerLink> worker;
    if (std::ranges::any_of(tasks, needsWorker, &FoldTask::spec)) {
        const std::filesystem::path program = TRY(tools.find(Tool::TorchWorker));
        worker.emplace(TRY(WorkerLink::open(program, dataset)));
    }
    const std::vector<FoldOrder> orders = TRY(ordersFor(dataset, tasks, threads, job));
    std::vector<Effort> efforts(orders.size());
    std::ranges::transform(orders, efforts.begin(), [&](const FoldOrder& order) { return effortFor(dataset, order); });
    Reporter reporter(observer, job, std::move(efforts));

    // The first error ends the other threads' runs, whose cancellations must not hide it.
    std::stop_source stop;
    const std::stop_callback forwardStop(job.stop, [&] { stop.request_stop(); });
    Result<void> outcome;
    const auto trainTask = [&](std::size_t task) {
        const auto onEpoch = [&](int restart, const LossPoint& loss) { reporter.epochDone({task, restart, loss}); };
        Result<void> result =
            (needsWorker(tasks[task].spec)
                 ? worker->train(orders[task], onEpoch, {.stop = stop.get_token(), .onLog = job.onLog})
                 : trainFold(dataset, orders[task], makeFusedStep, onEpoch, stop.get_token()))
                .and_then([&](const FoldResult& fold) { return reporter.foldDone(task, fold); });
        if (!result && stop.request_stop()) {
            outcome = result;
        }
        return result;
    };
    const Result<void> finished = forEachInParallel(tasks.size(), threads, trainTask);
    return outcome ? finished : outcome;
}

}  // namespace softsensor
