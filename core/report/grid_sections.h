#pragma once
// The parts of a report that compare a data set's models. Each adds nothing if there are too few to compare.

#include "project/records.h"
#include "report/document.h"

namespace softsensor {

void addSignals(DocumentBlocks& blocks, const DatasetInfo& info, std::vector<XyChart> signals);

/// MSE and MAPE by depth and width, for each recipe and bit width.
void addHeatmaps(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                 std::size_t target);

/// For each recipe, box plots by bit width, and how far each quantised model's error is from that of FP32.
void addQuantisation(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                     std::size_t target);

}  // namespace softsensor
