#include "toolchain/bench_report.h"

#include <fmt/core.h>

#include "toolchain/tool_output.h"

namespace softsensor {

Verification readBenchReport(const ProcessResult& run, const std::vector<std::size_t>& rows) {
    const std::string_view totals = restOfLine(run.output, "RESULT");
    const auto total = [&](const char* name) {
        return static_cast<std::int64_t>(numberAfter(totals, name).value_or(0));
    };
    Verification result{.vectors = std::ssize(rows), .mismatches = total("mismatches"), .cycles = total("cycles")};

    if (const auto index = numberAfter(run.output, "MISMATCH")) {
        const std::string_view line = restOfLine(run.output, "MISMATCH ");
        result.firstMismatch = fmt::format("line {} of vectors.txt:{}", rows.at(static_cast<std::size_t>(*index)) + 1,
                                           line.substr(line.find(' ')));
    }
    if (total("vectors") != result.vectors || (run.exitCode != 0 && result.mismatches == 0)) {
        result.mismatches = result.vectors;
        std::string_view reason = restOfLine(run.output, "failure): ");
        reason = reason.empty() ? restOfLine(run.output, "error: ") : reason;
        if (result.firstMismatch.empty()) {
            result.firstMismatch = fmt::format("the simulation stopped early: {}",
                                               reason.empty() ? fmt::format("exit code {}", run.exitCode) : reason);
        }
    }
    return result;
}

}  // namespace softsensor
