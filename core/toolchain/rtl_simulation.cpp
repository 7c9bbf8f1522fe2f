#include "toolchain/rtl_simulation.h"

#include <atomic>
#include <numeric>

#include <fmt/core.h>

#include "base/parallel.h"
#include "toolchain/bench_report.h"
#include "toolchain/layer_trace.h"
#include "toolchain/tool_output.h"

namespace softsensor {
namespace {

/// A part must be worth GHDL's start-up, and a small one keeps the cores evenly busy and the progress moving.
constexpr std::int64_t kStepsPerPart = 2'000'000;

/// Roughly in the time of one lane's step.
std::int64_t workPerVector(const Design& design) {
    const CircuitPlan& plan = design.plan;
    const int digits = plan.encoding ? 1 + plan.encoding->digits : 1;
    const int perCycle = (1 + plan.shape.lanesAtOnce * digits / 4) * (design.datapath.needsWideSums() ? 4 : 1);
    return plan.isUnrolled() ? 4 * std::ssize(plan.graph.nodes) : plan.schedule.cycles * perCycle;
}

/// Where each part begins, and then the end. With history, a part can begin only at a restart.
RowList partBounds(const Design& design, const TestVectors& vectors) {
    const std::int64_t stepsPerVector = workPerVector(design);
    const std::int64_t least = design.plan.loadsWeights() ? 4 * kStepsPerPart : kStepsPerPart;
    const std::size_t rows = vectors.rows.rows();
    const std::size_t length = std::max<std::size_t>(least / stepsPerVector, 1);
    RowList bounds{0};
    for (std::size_t row = 1; row < rows; ++row) {
        const bool canBegin = design.datapath.history.empty() || std::ranges::binary_search(vectors.restarts, row);
        if (canBegin && row - bounds.back() >= length) {
            bounds.push_back(row);
        }
    }
    bounds.push_back(rows);
    return bounds;
}

Result<ProcessResult> runBench(const Workspace& workspace, const TestVectors& part, const std::string& folder,
                               Workspace::Arguments options, const JobContext& job) {
    TRY(writeFiles(workspace.path() / folder, vectorFiles(part)));
    options.insert(options.begin(), {"--elab-run", "--std=08", "soft_sensor_tb", "--assert-level=error",
                                     "--max-stack-alloc=0", fmt::format("-gVECTOR_FILE={}/{}", folder, kVectorFile),
                                     fmt::format("-gRESTART_FILE={}/{}", folder, kRestartFile)});
    // Many times what a slow machine needs.
    const std::chrono::seconds allowance(std::int64_t(part.rows.rows()) * workPerVector(workspace.design()) / 10'000);
    return runProcess(TRY(workspace.command(Tool::Ghdl, options, Workspace::kUsualLimit + allowance)), job);
}

struct PartResult {
    Verification verification;
    std::optional<std::size_t> firstWrongRow;
};

Result<PartResult> simulatePart(const Workspace& workspace, const TestVectors& vectors, std::size_t first,
                                std::size_t end) {
    const ProcessResult run = TRY(runBench(workspace, vectors.slice(first, end - first), fmt::format("from_{}", first),
                                           {fmt::format("-gTEST_RESETS={}", first == 0)}, workspace.job()));
    RowList rows(end - first);
    std::iota(rows.begin(), rows.end(), first);
    const std::optional<double> index = numberAfter(run.output, "MISMATCH");
    return PartResult{readBenchReport(run, rows),
                      index ? std::optional(first + static_cast<std::size_t>(*index)) : std::nullopt};
}

/// Runs again up to a wrong vector, to name the layer at fault and to record a waveform.
Result<void> diagnose(const Workspace& workspace, const TestVectors& vectors, std::size_t row, Verification& result) {
    constexpr std::int64_t kMaxTracedCycles = 300'000;
    const Design& design = workspace.design();
    const auto laterRestart = std::ranges::upper_bound(vectors.restarts, row);
    const std::size_t restart = laterRestart == vectors.restarts.begin() ? 0 : *std::prev(laterRestart);
    const std::size_t first = design.datapath.history.empty() ? row : restart;
    if (std::int64_t(row - first) * design.plan.schedule.cycles > kMaxTracedCycles) {
        return {};
    }
    const TestVectors part = vectors.slice(first, row + 1 - first);
    const ProcessResult run = TRY(runBench(
        workspace, part, "traced",
        {"-gTRACE=true", "-gTEST_RESETS=false", fmt::format("--wave={}", waveformFile(VerificationLevel::Rtl))},
        {.stop = workspace.job().stop}));
    if (const std::optional<std::string> fault = firstWrongNeuron(design, part, run.output)) {
        result.firstMismatch += "; " + *fault;
    }
    result.waveform = workspace.read(waveformFile(VerificationLevel::Rtl)).value_or("");
    return {};
}

}  // namespace

Result<Verification> simulateRtl(const Workspace& workspace) {
    const std::string stage = "Simulating the VHDL";
    workspace.announce(stage);
    const TestVectors vectors = TRY(workspace.vectors());
    Workspace::Arguments analysis{"-a", "--std=08"};
    analysis.insert(analysis.end(), workspace.design().sources.begin(), workspace.design().sources.end());
    analysis.insert(analysis.end(), {kVectorPackageFile, kTestBenchFile});
    TRY(workspace.run(Tool::Ghdl, analysis));

    const RowList bounds = partBounds(workspace.design(), vectors);
    std::vector<PartResult> parts(bounds.size() - 1);
    std::atomic<std::size_t> rowsDone = 0;
    const auto simulate = [&](std::size_t index) -> Result<void> {
        parts[index] = TRY(simulatePart(workspace, vectors, bounds[index], bounds[index + 1]));
        const std::size_t done = rowsDone += bounds[index + 1] - bounds[index];
        workspace.job().onProgress({stage, static_cast<double>(done) / static_cast<double>(bounds.back())});
        return {};
    };
    TRY(forEachInParallel(parts.size(), availableCores(), simulate));

    Verification total{.level = VerificationLevel::Rtl};
    total.simulator = TRY(workspace.tools().version(Tool::Ghdl));
    for (const auto& [part, wrongRow] : parts) {
        total.vectors += part.vectors;
        total.mismatches += part.mismatches;
        total.cycles = std::max(total.cycles, part.cycles);
        if (total.firstMismatch.empty()) {
            total.firstMismatch = part.firstMismatch;
            if (wrongRow) {
                TRY(diagnose(workspace, vectors, *wrongRow, total));
            }
        }
    }
    return total;
}

}  // namespace softsensor
