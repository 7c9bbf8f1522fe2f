#pragma once
// The pages of a report that stand alone, in plain words.

#include "report/report.h"

namespace softsensor {

/// For several data sets: each one's recommended design.
void addOverview(DocumentBlocks& blocks, const ProjectContents& contents, const std::vector<ReportChapter>& chapters);

/// One page: how good the model is, what its circuits cost, and what was verified.
void addSummary(DocumentBlocks& blocks, const ProjectContents& contents, const ReportChapter& chapter,
                const DatasetInfo& info);

/// It names the target if there are several.
KeyFigureRow accuracyRow(const ModelRecord& model, const DatasetInfo& info, std::size_t target);

}  // namespace softsensor
