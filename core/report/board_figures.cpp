#include "report/board_figures.h"

#include <algorithm>

#include <fmt/core.h>

#include "report/hardware_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

constexpr const char* kUnknown = "–";

std::string powerText(double meanMw, double lowestMw, double highestMw) {
    return fmt::format("{} mW ({} to {})", formatNumber(meanMw, 3), formatNumber(lowestMw, 3),
                       formatNumber(highestMw, 3));
}

void addRow(TextTable& table, const std::string& figure, const std::string& ours, Origin origin,
            const std::string& board) {
    table.rows.push_back({.cells = {{figure}, {ours}, {ours == kUnknown ? "" : nameOf(origin)}, {board}}});
}

void addOutputRows(TextTable& table, const std::optional<BoardOutputs>& outputs, const BuildRecord& build,
                   const DatasetInfo& info) {
    const Verification* check = build.verificationAt(VerificationLevel::Rtl);
    check = check != nullptr ? check : build.verificationAt(VerificationLevel::Netlist);
    const auto share = [](const auto& run) {
        return run ? fmt::format("{} of {}", formatCount(run->mismatches), formatCount(run->vectors)) : kUnknown;
    };
    addRow(table, "Wrong vectors", share(check), Origin::Simulated, share(outputs));
    if (outputs && outputs->mismatches > 0) {
        table.rows.back().emphasis = Emphasis::Problem;
        addRow(table, "Largest difference", kUnknown, Origin::Simulated,
               withUnit(formatNumber(outputs->largestDifference), info.targets.front().unit));
    }
    if (outputs && outputs->testMse) {
        addRow(table, "MSE of the logged test rows", numberCell(outputs->simulatedTestMse).text, Origin::Simulated,
               formatNumber(*outputs->testMse));
    }
}

void addPowerRows(TextTable& table, const std::optional<BoardPower>& logged, const Synthesis& synthesis) {
    const std::optional<PowerEstimate>& ours = synthesis.power;
    const auto energyText = [](double energyUj) { return formatNumber(energyUj, 3) + " µJ"; };
    addRow(table, "Power", ours ? powerText(ours->totalMw(), ours->lowestMw, ours->highestMw) : kUnknown,
           synthesis.powerOrigin, logged ? powerText(logged->meanMw, logged->lowestMw, logged->highestMw) : kUnknown);
    addRow(table, "Energy per inference", ours ? energyText(*synthesis.energyUj()) : kUnknown, synthesis.powerOrigin,
           logged ? energyText(logged->energyUj(synthesis)) : kUnknown);
}

}  // namespace

std::optional<Error> mismatchOf(const BoardResults& results) {
    if (!results.outputs || results.outputs->mismatches == 0) {
        return std::nullopt;
    }
    const BoardOutputs& outputs = *results.outputs;
    return Error{.cause = fmt::format("on the board, {} of {} vectors differ from integer inference, first {}",
                                      outputs.mismatches, outputs.vectors, outputs.firstMismatch),
                 .remedy =
                     "Check that it holds this model and fold, and that it got every vector in order. Then try "
                     "a slower SPI clock."};
}

std::string outcomeOf(const BuildRecord& build, const BoardResults& results) {
    return mismatchOf(results)
               ? fmt::format("Not ready: in the imported log of a board with the {}, {} of {} results are wrong.",
                             build.deviceName, formatCount(results.outputs->mismatches),
                             formatCount(results.outputs->vectors))
               : outcomeOf(build);
}

TextTable boardTable(const BoardResults& results, const BuildRecord& build, const DatasetInfo& info) {
    TextTable table{
        .headers = {{"Figure"}, {"Here"}, {"Origin"}, {"Board (imported)", "From the log that you imported."}}};
    addOutputRows(table, results.outputs, build, info);
    if (build.synthesis) {
        addPowerRows(table, results.power, *build.synthesis);
    }
    return table;
}

std::vector<std::string> describeBoard(const BoardResults& results, const BuildRecord& build) {
    std::vector<std::string> sentences;
    if (results.outputs) {
        sentences.push_back(fmt::format("The board's outputs are imported from {}.{}", results.outputs->file,
                                        mismatchOf(results) ? "" : " They all equal integer inference."));
    }
    if (const std::optional<BoardPower>& power = results.power) {
        sentences.push_back(fmt::format(
            "Its power is the mean of {}, imported from {}. Its energy is that power over the simulated latency.",
            counted(power->readings, "reading"), power->file));
        const std::optional<PowerEstimate> ours = build.synthesis ? build.synthesis->power : std::nullopt;
        if (ours && (power->meanMw < ours->lowestMw || power->meanMw > ours->highestMw)) {
            sentences.emplace_back(
                "That lies outside the range here, which is for the FPGA alone while it computes without a pause.");
        }
    }
    return sentences;
}

XyChart boardChart(const BoardOutputs& outputs, const DatasetInfo& info) {
    XyChart chart{.title = labelOf(info.targets.front()),
                  .xLabel = "Simulated",
                  .yLabel = "Board (imported)",
                  .series = {{.style = SeriesStyle::Points, .x = outputs.simulated, .y = outputs.logged}}};
    if (!outputs.simulated.empty()) {
        const auto [lowest, highest] = std::ranges::minmax(outputs.simulated);
        chart.series.push_back({.style = SeriesStyle::Reference, .x = {lowest, highest}, .y = {lowest, highest}});
    }
    return chart;
}

}  // namespace softsensor
