#include "toolchain/rtl_simulation.h"

#include <atomic>
#include <numeric>

#include <fmt/core.h>

#include "base/parallel.h"
#include "toolchain/bench_report.h"

namespace softsensor {
namespace {

/// A part must be worth GHDL's start-up, and a small one keeps the cores evenly busy and the progress moving.
constexpr std::int64_t kStepsPerPart = 2'000'000;

/// Where each part begins, and then the end. With history, a part can begin only at a restart.
RowList partBounds(const Design& design, const TestVectors& vectors) {
    const std::int64_t stepsPerVector = design.plan.schedule.cycles * (1 + design.plan.shape.lanesAtOnce / 4);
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

Result<Verification> simulatePart(const Workspace& workspace, const TestVectors& vectors, std::size_t first,
                                  std::size_t end) {
    TestVectors part{.rows = Codes(0, vectors.rows.columns())};
    part.append(vectors, first, end - first);
    const std::string folder = fmt::format("from_{}", first);
    TRY(writeFiles(workspace.path() / folder, vectorFiles(part)));

    // Ten times what a slow machine needs.
    const std::int64_t steps =
        std::int64_t(end - first) * workspace.design().plan.schedule.cycles * (4 + workspace.design().plan.lanes);
    const Command command =
        TRY(workspace.command(Tool::Ghdl,
                              {"--elab-run", "--std=08", "soft_sensor_tb", "--assert-level=error",
                               "--max-stack-alloc=0", fmt::format("-gVECTOR_FILE={}/{}", folder, kVectorFile),
                               fmt::format("-gRESTART_FILE={}/{}", folder, kRestartFile)},
                              Workspace::kUsualLimit + std::chrono::seconds(steps / 50'000)));
    RowList rows(end - first);
    std::iota(rows.begin(), rows.end(), first);
    return readBenchReport(TRY(runProcess(command, workspace.job())), rows);
}

}  // namespace

Result<Verification> simulateRtl(const Workspace& workspace) {
    const std::string stage = "Simulating the VHDL";
    workspace.announce(stage);
    const TestVectors vectors = TRY(workspace.vectors());
    Workspace::Arguments analysis{"-a", "--std=08"};
    analysis.insert(analysis.end(), workspace.design().sources.begin(), workspace.design().sources.end());
    analysis.emplace_back(kTestBenchFile);
    TRY(workspace.run(Tool::Ghdl, analysis));

    const RowList bounds = partBounds(workspace.design(), vectors);
    std::vector<Verification> parts(bounds.size() - 1);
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
    for (const Verification& part : parts) {
        total.vectors += part.vectors;
        total.mismatches += part.mismatches;
        total.cycles = std::max(total.cycles, part.cycles);
        if (total.firstMismatch.empty()) {
            total.firstMismatch = part.firstMismatch;
        }
    }
    return total;
}

}  // namespace softsensor
