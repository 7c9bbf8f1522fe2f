#pragma once
// The parts of a report that compare a data set's models. Each adds nothing if there are too few to compare.

#include "project/records.h"
#include "report/document.h"
#include "report/model_figures.h"

namespace softsensor {

void addSignals(DocumentBlocks& blocks, const DatasetInfo& info, std::vector<XyChart> charts);

/// MSE and MAPE by depth and width, for each recipe and bit width.
void addHeatmaps(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                 std::size_t target);

struct HeatmapSheet {
    std::string title;
    std::vector<std::vector<Heatmap>> rows;  // One for each data set, with a map for each bit width.
};

/// Of the models that have the recipe of `like`, and history if it has. Where there are none, of another such group.
HeatmapSheet heatmapSheet(const ProjectContents& contents, const TrainingSettings& like, Metric metric,
                          std::size_t target);

/// For each recipe, box plots by bit width, and how far each quantised model's error is from that of FP32.
void addQuantisation(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                     std::size_t target);

}  // namespace softsensor
