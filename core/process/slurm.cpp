#include "process/slurm.h"

#include <charconv>
#include <sstream>

#include <fmt/format.h>
#include <unistd.h>

#include "process/run_process.h"

namespace softsensor {

Result<void> SlurmArray::submit(const std::vector<int>& tasks, const std::filesystem::path& folder,
                                const std::vector<std::string>& options, const std::vector<std::string>& script,
                                const JobContext& job) const {
    // The last of two options wins, so the user may change the first ones but not those that we rely on.
    std::vector<std::string> arguments{"--nodes=1", "--ntasks=1", fmt::format("--cpus-per-task={}", coresPerTask_)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"--job-name=" + name_, fmt::format("--array={}", fmt::join(tasks, ",")),
                                       "--chdir=" + folder.string(), "--output=shard-%a.log", "--open-mode=append"});
    arguments.insert(arguments.end(), script.begin(), script.end());
    TRY(runChecked({.program = sbatch_, .arguments = arguments, .folder = folder}, job));
    return {};
}

std::vector<std::string> SlurmArray::selection() const {
    return {"--name=" + name_, fmt::format("--user={}", getuid())};
}

Result<std::set<int>> SlurmArray::queuedTasks(const JobContext& job) const {
    constexpr std::string_view kMark = "task=";  // Warnings come on the same stream.
    Command command{.program = sbatch_.parent_path() / "squeue", .arguments = selection()};
    command.arguments.insert(command.arguments.end(),
                             {"--all", "--array", "--noheader", fmt::format("--format={}%K", kMark)});
    std::istringstream lines(TRY(runChecked(command, {.stop = job.stop})));
    std::set<int> tasks;
    for (std::string line; std::getline(lines, line);) {
        if (int task = 0; line.starts_with(kMark) &&
                          std::from_chars(&line[kMark.size()], line.data() + line.size(), task).ec == std::errc{}) {
            tasks.insert(task);
        }
    }
    return tasks;
}

Result<void> SlurmArray::cancel(const JobContext& job) const {
    TRY(runChecked({.program = sbatch_.parent_path() / "scancel", .arguments = selection()}, job));
    return {};
}

}  // namespace softsensor
