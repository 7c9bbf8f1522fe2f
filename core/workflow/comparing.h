#pragma once

#include "project/project.h"
#include "report/comparison.h"
#include "search/circuit_choices.h"

namespace softsensor {

enum class Topic { SideBySide, Data, Accuracy, Quantisation, Resources, SpeedAndEnergy, Paper };

constexpr auto namesOf(Topic) {
    return std::array{"side-by-side", "data", "accuracy", "quantisation", "resources", "speed-and-energy", "paper"};
}

/// The report's tables and charts on one topic, for any selection. Empty if the selection has nothing on it.
Result<DocumentBlocks> compare(const Project& project, const ProjectContents& contents, const Selection& selection,
                               Topic topic);

/// A sentence for when a comparison is empty.
std::string whatItNeeds(Topic topic);

enum class Detail { Full, ForPaper };

/// The targets, and as many of the first inputs as fit a page with them. None for images.
std::vector<XyChart> chartSignals(const DatasetInfo& info, const Dataset& rows, Detail detail);

/// What addPaperComparison needs.
Result<std::vector<Circuit>> estimatePaperCircuits(const Project& project, const ProjectContents& contents,
                                                   const DatasetRecord& dataset);

}  // namespace softsensor
