// Times every feature through the command and through the window, at two sizes. Arguments choose features by name.

#include <QApplication>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <malloc.h>

#include "base/files.h"
#include "features/features.h"
#include "process/run_process.h"
#include "support/results.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

constexpr double kMostGrowth = 12;
constexpr double kMostStallMs = 100;

struct CommandTime {
    double seconds = 0;
    double megabytes = 0;
};

/// Makes an empty folder the current one, with a copy of the project in it.
TemporaryFolder enterFolder(const fs::path& project) {
    TemporaryFolder folder = must(TemporaryFolder::make());
    fs::current_path(folder.path());
    if (!project.empty()) {
        fs::copy_file(project, "p.ssproj");
    }
    return folder;
}

CommandTime timeCommand(const char* program, const std::string& line) {
    std::vector<std::string> arguments{"--format=%M", "--output=memory",
                                       QApplication::applicationDirPath().toStdString() + "/" + program};
    std::istringstream words(line);
    arguments.insert(arguments.end(), std::istream_iterator<std::string>(words), {});
    QElapsedTimer clock;
    clock.start();
    must(runChecked({.program = "/usr/bin/time", .arguments = arguments}, {}));
    return {static_cast<double>(clock.nsecsElapsed()) / 1e9, std::stod(must(readFile("memory"))) / 1000};
}

CommandTime timeInCommand(const FeatureUse& use) {
    const TemporaryFolder folder = enterFolder(use.project);
    return use.command.empty() ? CommandTime{} : timeCommand("softsensor", use.command);
}

void resetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    return *std::istream_iterator<double>(status) / 1000;
}

WindowTime timeInWindow(const FeatureUse& use) {
    resetPeakMemory();
    const TemporaryFolder folder = enterFolder(use.project);
    TimedWindow gui;
    WindowTime total = gui.time([] {});
    if (!use.project.empty()) {
        total = gui.time([&] { gui.window.openFiles({folder.path() / "p.ssproj"}); });
    }
    if (!use.steps.empty()) {
        gui.time([&] { gui.session.showPage(use.page); });
        total = {};
    }
    for (const auto& step : use.steps) {
        const WindowTime time = gui.time([&] { step(gui); });
        total = {total.seconds + time.seconds, std::max(total.longestStallMs, time.longestStallMs)};
    }
    total.megabytes = peakMegabytes();
    return total;
}

/// Other work on the machine can double a short time. The longest stall of all the tries counts.
template <typename Time>
Time bestOfTries(Time (*time)(const FeatureUse&), const FeatureUse& use) {
    Time best = time(use);
    for (int tries = 1; tries < 3 && best.seconds < 3; ++tries) {
        const Time next = time(use);
        best.seconds = std::min(best.seconds, next.seconds);
        if constexpr (std::is_same_v<Time, WindowTime>) {
            best.longestStallMs = std::max(best.longestStallMs, next.longestStallMs);
        }
    }
    return best;
}

void timeStartUp() {
    const TemporaryFolder folder = enterFolder({});
    const double loading = timeCommand("softsensor-studio", "--version").seconds;
    QElapsedTimer clock;
    clock.start();
    const TimedWindow gui;
    QApplication::processEvents();
    const double building = static_cast<double>(clock.elapsed()) / 1000;
    fmt::print("The command answers in {:.3f} s. The window loads in {:.3f} s, and is painted {:.3f} s later.\n\n",
               timeCommand("softsensor", "--version").seconds, loading, building);
}

/// Returns the row, and how many times it exceeds its goal, the allowed growth or the allowed stall.
std::pair<double, std::string> measure(const TimedFeature& feature, Inputs& inputs) {
    const std::array uses{feature.use(inputs, feature.smallSize), feature.use(inputs, 10 * feature.smallSize)};
    const std::array command{bestOfTries(timeInCommand, uses[0]), bestOfTries(timeInCommand, uses[1])};
    const std::array window{bestOfTries(timeInWindow, uses[0]), bestOfTries(timeInWindow, uses[1])};
    // The window's clock ticks too coarsely for the growth of what takes no time.
    const auto growth = [](double small, double large) { return large / std::max(small, 0.03) / kMostGrowth; };
    const double stall = std::max(window[0].longestStallMs, window[1].longestStallMs);
    const double distance =
        std::max({std::max(command[1].seconds, window[1].seconds) / feature.goalSeconds, stall / kMostStallMs,
                  growth(command[0].seconds, command[1].seconds), growth(command[0].megabytes, command[1].megabytes),
                  growth(window[0].seconds, window[1].seconds), growth(window[0].megabytes, window[1].megabytes)});
    const std::string commandCells = uses[0].command.empty()
                                         ? ""
                                         : fmt::format("{:7.2f}{:7.2f}{:6.0f}{:6.0f}", command[0].seconds,
                                                       command[1].seconds, command[0].megabytes, command[1].megabytes);
    return {distance,
            fmt::format("{:<17}{:>8} {:<8}{:>26}{:8.2f}{:7.2f}{:6.0f}{:6.0f}{:9.0f}{:7g}{:9.2f}\n", feature.name,
                        10 * feature.smallSize, feature.unit, commandCells, window[0].seconds, window[1].seconds,
                        window[0].megabytes, window[1].megabytes, stall, feature.goalSeconds, distance)};
}

void timeFeatures(const QStringList& names) {
    timeStartUp();
    Inputs inputs(QApplication::applicationDirPath().toStdString() + "/../feature-inputs");
    std::vector<std::pair<double, std::string>> rows;
    for (const TimedFeature& feature : allFeatures()) {
        if (names.empty() || names.contains(QString::fromStdString(feature.name))) {
            fmt::print(stderr, "{}", rows.emplace_back(measure(feature, inputs)).second);
        }
    }
    std::ranges::sort(rows, std::greater());
    fmt::print("Pairs are for a tenth of the size, and for all of it. A distance above 1 misses a goal.\n");
    fmt::print("{:<17}{:>8}{:>23}{:>12}{:>15}{:>12}{:>9}{:>7}{:>9}\n", "Feature", "Size", "Command, s", "MB",
               "Window, s", "MB", "Stall ms", "Goal s", "Distance");
    for (const auto& row : rows) {
        fmt::print("{}", row.second);
    }
}

}  // namespace
}  // namespace softsensor

int main(int argc, char** argv) {
    using namespace softsensor;
    try {
        const TemporaryFolder home = must(TemporaryFolder::make());
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(variable, home.path().c_str());
        }
        qputenv("QT_QPA_PLATFORM", qEnvironmentVariableIsEmpty("DISPLAY") ? "offscreen" : "xcb");
        const QApplication application(argc, argv);
        timeFeatures(QApplication::arguments().mid(1));
    } catch (const std::exception& problem) {
        fmt::print(stderr, "{}\n", problem.what());
        return 1;
    }
}
