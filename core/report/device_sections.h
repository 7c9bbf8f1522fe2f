#pragma once
// The parts of a report that compare a data set's circuits. Each adds nothing if there are none.

#include "project/records.h"
#include "report/document.h"

namespace softsensor {

/// The table of builds, and bars of their LUTs, DSPs and RAM.
void addResources(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset);

/// Latency, power and energy on each device, and the ratio of the energies.
void addSpeedAndEnergy(DocumentBlocks& blocks, const ProjectContents& contents, const DatasetRecord& dataset);

}  // namespace softsensor
