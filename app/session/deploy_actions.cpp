#include "session/deploy_actions.h"

#include "session/text.h"
#include "workflow/board_validation.h"
#include "workflow/merging.h"

namespace softsensor::actions {
namespace {

namespace fs = std::filesystem;

Finish tell(Session& session, const std::string& text, const std::vector<std::string>& notes,
            const std::optional<fs::path>& location = {}) {
    return [&session, notice = Notice{qt(text), false, location, notes}] { session.notify(notice); };
}

void runProgrammer(Session& session, const ProgrammingPlan& plan) {
    session.jobs().submit("Program the board", [=, &session](const JobContext& job) -> Result<Finish> {
        TRY(softsensor::programBoard(plan, job));
        return tell(session, plan.program.filename().string() + " has programmed the board.", plan.notes);
    });
}

}  // namespace

void exportModel(Session& session, const ModelChoice& choice, ExportFormat format, const fs::path& place) {
    const fs::path out = isFolder(format) ? place / exportNameOf(choice.model, format) : place;
    // The dialog that names a file has already asked whether to replace it.
    const Overwrite overwrite = isFolder(format) ? Overwrite::OwnFilesOnly : Overwrite::Anything;
    session.submit("Export " + qt(out.filename()),
                   [=, &session](Project& project, const Toolbox&, const JobContext&) -> Result<Finish> {
                       TRY(softsensor::exportModel(project, choice, format, out, overwrite));
                       return tell(session, "Wrote " + out.string() + ".", {}, out);
                   });
}

void programBoard(Session& session, const BuildRequest& request, const ProgrammingOptions& options,
                  const AskFirst& ask) {
    session.submit("Prepare the bitstream",
                   [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       const ProgrammingPlan plan = TRY(planProgramming(project, request, options, tools, job));
                       return std::bind_front(ask, qt(plan.question),
                                              [&session, plan] { runProgrammer(session, plan); });
                   });
}

void importBoardLogs(Session& session, const BuildRequest& request, const std::vector<fs::path>& logs) {
    session.submit("Import the board's log",
                   [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       const ValidatedBuild read =
                           TRY(softsensor::importBoardLogs(project, request, logs, {}, tools, job));
                       return [&session, read] {
                           session.selectBuild(read.build.id);
                           if (!read.notes.empty()) {
                               tell(session, "The log was imported.", read.notes)();
                           }
                       };
                   });
}

void mergeShards(Session& session, const std::vector<fs::path>& shards) {
    session.submit("Merge " + qt(counted(std::ssize(shards), "shard")),
                   [=, &session](Project& project, const Toolbox&, const JobContext& job) -> Result<Finish> {
                       const Merged merged = TRY(softsensor::mergeShards(project, shards, job));
                       return tell(session,
                                   "The merge added " + counted(merged.outcome.addedRuns, "trained fold") + ".",
                                   merged.notes);
                   });
}

}  // namespace softsensor::actions
