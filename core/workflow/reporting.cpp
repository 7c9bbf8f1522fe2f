#include "workflow/reporting.h"

#include <future>

#include "base/files.h"
#include "base/text.h"
#include "process/run_process.h"
#include "report/csv_export.h"
#include "report/hardware_figures.h"
#include "report/report.h"
#include "workflow/board_validation.h"
#include "workflow/comparing.h"
#include "workflow/exploring.h"
#include "workflow/prediction.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

Result<std::map<BuildId, BoardResults>> boardLogsOf(const Project& project, std::span<const BuildRecord> builds) {
    std::map<BuildId, BoardResults> logs;
    for (const BuildRecord& build : builds) {
        if (BoardResults results = TRY(loadBoardResults(project, build.id)); results.outputs || results.power) {
            logs.emplace(build.id, std::move(results));
        }
    }
    return logs;
}

}  // namespace

Result<Document> composeReport(const Project& project) {
    const ProjectContents contents = TRY(project.contents());
    std::vector<ReportChapter> chapters;
    for (const DatasetRecord& dataset : contents.datasets) {
        std::optional<Verdict> search = TRY(loadVerdict(project, contents, dataset.id));
        const RatedDesign* const chosen = search ? search->chosen() : nullptr;
        if (const std::optional<Feature> feature =
                chosen != nullptr ? Feature{chosen->circuit.target.model, chosen->circuit.target.fold}
                                  : chooseFeature(contents, dataset.id)) {
            ReportChapter chapter{.feature = *feature, .search = std::move(search)};
            const LoadedModel model = TRY(loadModel(project, {feature->model, feature->fold}));
            const Dataset rows = TRY(project.loadDataset(dataset.id));
            auto signals =
                std::async(std::launch::async, [&] { return chartSignals(dataset.info, rows, Detail::ForPaper); });
            chapter.paperCircuits = TRY(estimatePaperCircuits(project, contents, dataset));
            for (std::size_t target = 0; target < dataset.info.scoredTargets(); ++target) {
                PredictionCharts& charts = chapter.predictions.emplace_back(chartPredictions(model, rows, target));
                if (auto* const overview = std::get_if<XyChart>(&charts.overview)) {
                    thinLines(*overview);
                }
            }
            chapter.signals = signals.get();
            chapter.boardLogs = TRY(boardLogsOf(project, buildsOf(contents, dataset.id)));
            chapters.push_back(std::move(chapter));
        }
    }
    if (chapters.empty()) {
        return failAt({project.path()}, "there is nothing to report yet", "Train a model first.");
    }
    return writeReport(contents, std::move(chapters));
}

Result<void> exportReport(const Project& project, const fs::path& out, Overwrite overwrite, const Toolbox& tools,
                          const JobContext& job) {
    const std::string ending = matchingKey(out.extension().string());
    if (ending == ".csv") {
        TRY(guardFile(out, overwrite,
                      [](std::string_view text) { return text.starts_with("dataset,target,") || text == "\n"; }));
        return writeFile(out, comparisonCsv(TRY(project.contents())));
    }
    if (ending != ".pdf") {
        return failUsage(inQuotes(out.filename().string()) + " names no kind of report",
                         "End the name with .pdf or .csv.");
    }
    const auto isOurPdf = [](std::string_view bytes) {
        std::string start(bytes.substr(0, 2048));
        std::erase(start, '\0');  // Qt names the creator in UTF-16.
        return start.find("SoftSensor Studio") != std::string::npos;
    };
    TRY(guardFile(out, overwrite, isOurPdf));
    const fs::path studio = TRY(tools.find(Tool::Studio));
    job.onProgress({.stage = "Drawing the report"});
    const ProcessResult result = TRY(runProcess(
        {.program = studio,
         .arguments = {"-platform", "offscreen", "--write-pdf", fs::absolute(out), fs::absolute(project.path())}},
        job));
    if (result.exitCode != 0) {
        return failAt({out}, "the report was not written",
                      std::string(trimmed(result.output.substr(0, result.output.find_last_not_of('\n') + 1))));
    }
    return {};
}

}  // namespace softsensor
