#pragma once

#include "base/job.h"
#include "project/project.h"
#include "report/document.h"
#include "workflow/export_folder.h"

namespace softsensor {

Result<Document> composeReport(const Project& project);

/// Writes a PDF or a CSV, by the ending of `out`. For a PDF it starts the window's executable off screen:
/// `softsensor-studio -platform offscreen --write-pdf OUT PROJECT`.
Result<void> exportReport(const Project& project, const std::filesystem::path& out, Overwrite overwrite,
                          const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
