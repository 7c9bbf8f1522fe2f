#include "process/run_process.h"

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace softsensor {
namespace {

constexpr int kPollMilliseconds = 20;
constexpr int kQuotedLines = 12;

/// Leads a new process group, and ends all of it when this program dies, which closes the pipe that it reads.
class GroupKeeper {
public:
    GroupKeeper() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) {
            return;
        }
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const std::array<const char*, 4> arguments{"sh", "-c", "read line; kill -s KILL 0", nullptr};
        if (posix_spawn(&pid_, "/bin/sh", &files, &attributes, const_cast<char**>(arguments.data()), environ) != 0) {
            pid_ = -1;
        }
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        close(ends[0]);
        lifeline_ = ends[1];
    }
    GroupKeeper(const GroupKeeper&) = delete;
    GroupKeeper& operator=(const GroupKeeper&) = delete;
    ~GroupKeeper() {
        if (pid_ > 0) {
            kill(-pid_, SIGKILL);
            waitpid(pid_, nullptr, 0);
        }
        close(lifeline_);
    }

    /// Negative if it could not be started.
    pid_t group() const { return pid_; }

private:
    pid_t pid_ = -1;
    int lifeline_ = -1;
};

/// A process in a group of its own, so that whatever it starts ends with it.
class Child {
public:
    explicit Child(const Command& command) {
        std::vector<char*> arguments{const_cast<char*>(command.program.c_str())};
        for (const std::string& argument : command.arguments) {
            arguments.push_back(const_cast<char*>(argument.c_str()));
        }
        arguments.push_back(nullptr);
        std::array<int, 2> ends{};
        if (keeper_.group() < 0 || pipe2(ends.data(), O_CLOEXEC) != 0) {
            return;
        }
        pid_ = fork();
        if (pid_ == 0) {
            becomeTool(command, arguments.data(), ends[1], keeper_.group());
        }
        output_ = ends[0];
        close(ends[1]);
        if (started()) {
            setpgid(pid_, keeper_.group());  // The child does this too: whichever runs first, it is in the group.
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (started()) {
            kill(pid_, SIGKILL);
            waitpid(pid_, nullptr, 0);
        }
        close(output_);
    }

    bool started() const { return pid_ > 0; }

    /// Leaves the process unreaped, so that its id cannot be reused before the destructor.
    std::optional<int> exitCode() const {
        siginfo_t info{};
        if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
            return std::nullopt;
        }
        return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
    }

    /// Waits briefly for output. False if there was none.
    bool readInto(std::string& text) const {
        pollfd request{.fd = output_, .events = POLLIN};
        if (poll(&request, 1, kPollMilliseconds) <= 0) {
            return false;
        }
        std::array<char, 65536> buffer;
        const ssize_t count = read(output_, buffer.data(), buffer.size());
        if (count <= 0) {
            poll(nullptr, 0, 1);  // The pipe has closed, and the exit is about to follow.
            return false;
        }
        text.append(buffer.data(), count);
        return true;
    }

private:
    /// Between fork and exec, only async-signal-safe calls are allowed.
    [[noreturn]] static void becomeTool(const Command& command, char* const* arguments, int output, pid_t group) {
        setpgid(0, group);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
            execv(arguments[0], arguments);
        }
        _exit(127);
    }

    GroupKeeper keeper_;
    pid_t pid_ = -1;
    int output_ = -1;
};

std::string lastLines(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("\n ") + 1);
    std::size_t start = text.size();
    for (int lines = 0; start > 0; --start) {
        if (text[start - 1] == '\n' && ++lines == kQuotedLines) {
            break;
        }
    }
    return std::string(text.substr(start));
}

}  // namespace

Result<ProcessResult> runProcess(const Command& command, const JobContext& job) {
    const std::string name = command.program.filename();
    job.onLog(fmt::format("$ {} {}", name, fmt::join(command.arguments, " ")));
    const auto deadline = std::chrono::steady_clock::now() + command.timeLimit;
    if (access(command.program.c_str(), X_OK) != 0) {
        return failAt({command.program}, "this is not a program that can be run",
                      "Check the path and its permissions.");
    }
    const Child child(command);
    if (!child.started()) {
        return fail(fmt::format("{} cannot be started ({})", name, std::generic_category().message(errno)),
                    "Close other programs, and try again.");
    }
    std::string output;
    std::size_t logged = 0;
    while (!job.stop.stop_requested()) {
        const std::optional<int> exitCode = child.exitCode();
        const std::size_t searched = output.size();
        const bool hadOutput = child.readInto(output);
        for (std::size_t end = output.find('\n', searched); end != std::string::npos; end = output.find('\n', logged)) {
            job.onLog(std::string_view(output).substr(logged, end - logged));
            logged = end + 1;
        }
        if (exitCode && !hadOutput) {
            if (logged < output.size()) {
                job.onLog(std::string_view(output).substr(logged));
            }
            return ProcessResult{.exitCode = *exitCode, .output = std::move(output)};
        }
        if (std::chrono::steady_clock::now() > deadline) {
            return fail(fmt::format("{} was stopped at its time limit of {} s", name, command.timeLimit.count()),
                        "Try again, or give it less to do, such as a smaller model or fewer lanes.");
        }
    }
    return cancelled();
}

Result<std::string> runChecked(const Command& command, const JobContext& job) {
    ProcessResult result = TRY(runProcess(command, job));
    if (result.exitCode != 0) {
        return fail(fmt::format("{} failed with exit code {}", command.program.filename().string(), result.exitCode),
                    "Its output ended with:\n" + lastLines(result.output));
    }
    return std::move(result.output);
}

}  // namespace softsensor
