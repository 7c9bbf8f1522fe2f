#pragma once

#include <map>

#include "report/board_figures.h"
#include "report/document.h"
#include "report/model_figures.h"
#include "search/verdict.h"

namespace softsensor {

/// The network that a data set's chapter is about.
struct Feature {
    ModelId model = 0;
    int fold = 0;
};

/// On validation error: the best model that was built, else the best quantised one, else the best of all.
/// Nothing if the data set has no trained model.
std::optional<Feature> chooseFeature(const ProjectContents& contents, DatasetId dataset);

struct ReportChapter {
    Feature feature;
    std::vector<PredictionCharts> predictions;  // One per target.
    std::vector<XyChart> signals;
    std::optional<Verdict> search;
    std::vector<Circuit> paperCircuits;         // As addPaperComparison takes them.
    std::map<BuildId, BoardResults> boardLogs;  // Of the builds that have any.
};

Document writeReport(const ProjectContents& contents, std::vector<ReportChapter> chapters);

}  // namespace softsensor
