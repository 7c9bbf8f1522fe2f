#pragma once

#include "report/document.h"
#include "search/circuit_choices.h"

namespace softsensor {

/// The quantised models of the `paper` recipe that Ling et al. have too. None unless the data is their DS1.
std::vector<const ModelRecord*> paperBaselines(const ProjectContents& contents, const DatasetRecord& dataset);

/// Their published figures beside ours of both recipes, if there are such baselines. `circuits` are the estimates of
/// those as sequential circuits, on each device that they are expected to fit. A build takes an estimate's place.
void addPaperComparison(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset,
                        std::span<const Circuit> circuits);

}  // namespace softsensor
