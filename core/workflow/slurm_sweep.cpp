#include "workflow/slurm_sweep.h"

#include <algorithm>
#include <condition_variable>

#include <fmt/format.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/version.h"
#include "hdl/templates.h"
#include "process/slurm.h"
#include "workflow/merging.h"
#include "workflow/study.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

using namespace std::chrono_literals;

constexpr int kAttempts = 3;
/// A busy controller drops requests, which must not end a sweep of days.
constexpr int kUnansweredPolls = 8;

void pause(std::chrono::milliseconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

Result<std::vector<ModelId>> addAll(Project& project, const std::vector<SpecList>& lists) {
    std::vector<ModelId> models;
    for (const SpecList& list : lists) {
        const std::vector<ModelId> added = TRY(project.addModels(list.dataset, list.specs, list.foldCount));
        models.insert(models.end(), added.begin(), added.end());
    }
    return models;
}

Result<bool> isTrained(Project& project, const TrainRequest& request) {
    const std::vector<ModelId> models =
        TRY(specListsOf(project, request).and_then(std::bind_front(addAll, std::ref(project))));
    const ProjectContents contents = TRY(project.contents());
    return std::ranges::all_of(
        models, [&](ModelId id) { return contents.model(id) != nullptr && contents.model(id)->isFinished(); });
}

/// The folder that the tasks share, and what has become of each.
class ShardedSweep {
public:
    ShardedSweep(fs::path folder, const Grid& grid, const SlurmOptions& options, const SlurmArray& array)
        : folder_(std::move(folder)), grid_(grid), options_(options), array_(array) {}

    /// Shards that exist are kept, with what they have trained.
    Result<void> prepare(const Project& project, const std::vector<SpecList>& lists, const JobContext& job) {
        job.onProgress({.stage = "Writing the shards"});
        TRY(writeFiles(folder_, {{"study.yaml", studyYaml({.grid = grid_})},
                                 {"task.sh", renderTemplate("cluster/task.sh", {{"tasks", options_.tasks}})}}));
        const TemporaryFolder scratch = TRY(TemporaryFolder::make());
        TRY(project.saveCopy(scratch.path() / "shard"));
        Project blank = TRY(Project::open(scratch.path() / "shard"));
        for (const DatasetRecord& dataset : TRY(blank.contents()).datasets) {
            if (std::ranges::count(lists, dataset.id, &SpecList::dataset) == 0) {
                TRY(blank.removeDataset(dataset.id));
            }
        }
        for (const fs::path& file : files()) {
            if (job.stop.stop_requested()) {
                return cancelled();
            }
            std::error_code ignored;
            TRY(fs::exists(file, ignored) ? Result<void>() : blank.saveCopy(file));
        }
        return {};
    }

    Result<void> follow(const JobContext& job) {
        int unanswered = 0;
        for (std::chrono::milliseconds wait = 250ms; !job.stop.stop_requested();) {
            const Result<std::set<int>> queued = array_.queuedTasks(job);
            unanswered = queued ? 0 : unanswered + 1;
            if (unanswered == kUnansweredPolls) {
                return Failure(queued.error());
            }
            if (queued && !TRY(attend(*queued, job))) {
                return checkFinished();
            }
            pause(wait = std::min<std::chrono::milliseconds>(wait * 5 / 4, 30s), job.stop);
        }
        return cancelled();
    }

    std::vector<fs::path> files() const {
        std::vector<fs::path> shards;
        for (int task = 1; task <= options_.tasks; ++task) {
            shards.push_back(fileOf(task, "ssproj"));
        }
        return shards;
    }

private:
    fs::path fileOf(int task, const char* ending) const { return folder_ / fmt::format("shard-{}.{}", task, ending); }

    /// Submits what is neither in the queue nor finished. Returns whether anything is in the queue then.
    /// A shard is judged by what it holds, since Slurm soon forgets how a task ended.
    Result<bool> attend(const std::set<int>& queued, const JobContext& job) {
        std::vector<int> due;
        for (int task = 1; task <= options_.tasks; ++task) {
            if (queued.contains(task) || finished_.contains(task) || attempts_[task] > kAttempts) {
                continue;
            }
            Project shard = TRY(Project::open(fileOf(task, "ssproj")));
            if (TRY(isTrained(shard, {.grid = grid_, .shard = {task, options_.tasks}}))) {
                finished_.insert(task);
            } else if (++attempts_[task] <= kAttempts) {
                due.push_back(task);
            }
        }
        if (!due.empty()) {
            const bool isRepeat = std::ranges::any_of(due, [&](int task) { return attempts_[task] > 1; });
            job.onProgress({.stage = fmt::format("Submitting task{} {}{}", due.size() > 1 ? "s" : "",
                                                 fmt::join(due, ", "), isRepeat ? " again" : "")});
            TRY(array_.submit(due, folder_, options_.sbatchOptions, {"task.sh", fs::absolute(options_.program)}, job));
        }
        job.onProgress({.stage = fmt::format("{} of {} Slurm tasks have finished", finished_.size(), options_.tasks)});
        return !due.empty() || !queued.empty();
    }

    Result<void> checkFinished() const {
        for (int task = 1; task <= options_.tasks; ++task) {
            if (!finished_.contains(task)) {
                return failAt({fileOf(task, "log")}, fmt::format("Slurm task {} failed {} times", task, kAttempts),
                              "This log says why. If there is none, the nodes cannot write to its folder. What was "
                              "finished is merged, and the same command carries on from there.");
            }
        }
        return {};
    }

    fs::path folder_;
    const Grid& grid_;
    const SlurmOptions& options_;
    const SlurmArray& array_;
    std::map<int, int> attempts_;
    std::set<int> finished_;
};

/// The same for the same sweep, so that a second call finds the first one's shards and tasks.
std::string sweepName(const Project& project, const Grid& grid, const std::vector<SpecList>& lists, int tasks) {
    std::error_code ignored;
    std::string identity = fmt::format("{} {} {} {}", programVersion(), fs::canonical(project.path(), ignored).string(),
                                       tasks, studyYaml({.grid = grid}));
    for (const SpecList& list : lists) {
        identity += fmt::format(" {}", list.dataset);
    }
    return sha256(identity).substr(0, 12);
}

Result<TrainOutcome> totalsOf(const Project& project, const std::vector<ModelId>& models) {
    const ProjectContents contents = TRY(project.contents());
    TrainOutcome totals{.models = models};
    for (const ModelId id : models) {
        for (const FoldSummary& fold : contents.model(id) ? contents.model(id)->folds : std::vector<FoldSummary>()) {
            totals.runs += fold.trainings;
            totals.epochs += fold.epochs;
        }
    }
    return totals;
}

}  // namespace

Result<TrainOutcome> trainOnSlurm(Project& project, const TrainRequest& request, const SlurmOptions& options,
                                  const Toolbox& tools, const JobContext& job) {
    if (options.tasks < 1 || options.tasks > kMaxSlurmTasks) {
        return failUsage(fmt::format("a sweep cannot have {} Slurm tasks", options.tasks),
                         fmt::format("Ask for 1 to {}.", kMaxSlurmTasks));
    }
    const std::vector<SpecList> lists = TRY(specListsOf(project, request));
    const std::string name = sweepName(project, request.grid, lists, options.tasks);
    const SlurmArray array(TRY(tools.find(Tool::Sbatch)), "softsensor-" + name, request.threads.value_or(1));
    TRY(array.queuedTasks(job));  // Before any model is added that could never be trained.
    const std::vector<ModelId> models = TRY(addAll(project, lists));
    const TrainOutcome before = TRY(totalsOf(project, models));

    const fs::path folder = fs::absolute(project.path()).replace_extension().concat("-shards-" + name);
    ShardedSweep sweep(folder, request.grid, options, array);
    TRY(sweep.prepare(project, lists, job));
    const Result<void> followed = sweep.follow(job);
    if (job.stop.stop_requested()) {
        TRY(array.cancel({.onLog = job.onLog}));
    }
    TRY(mergeShards(project, sweep.files(), job));
    TRY(followed);
    std::error_code ignored;
    fs::remove_all(folder, ignored);

    TrainOutcome outcome = TRY(totalsOf(project, models));
    outcome.runs -= before.runs;
    outcome.epochs -= before.epochs;
    return outcome;
}

}  // namespace softsensor
