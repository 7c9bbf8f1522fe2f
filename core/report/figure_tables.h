#pragma once

#include "report/document.h"

namespace softsensor {

/// A table itself, or the numbers of key figures, heatmaps, bars and boxes.
std::vector<TextTable> tablesOf(const DocumentBlock& block);

}  // namespace softsensor
