#pragma once
// What the Deploy page can ask for. As in actions.h, each call queues a job and returns at once.

#include "session/session.h"
#include "workflow/board_programming.h"
#include "workflow/model_export.h"

namespace softsensor::actions {

/// For C and the driver, `place` is a folder in which they get one of their own. Else it is the file.
void exportModel(Session& session, const ModelChoice& choice, ExportFormat format, const std::filesystem::path& place);

/// `ask` gets the question, and what to call if the user agrees.
using AskFirst = std::function<void(const QString& question, const Finish& act)>;
void programBoard(Session& session, const BuildRequest& request, const ProgrammingOptions& options,
                  const AskFirst& ask);

void importBoardLogs(Session& session, const BuildRequest& request, const std::vector<std::filesystem::path>& logs);
void mergeShards(Session& session, const std::vector<std::filesystem::path>& shards);

}  // namespace softsensor::actions
