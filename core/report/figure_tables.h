#pragma once

#include "report/document.h"

namespace softsensor {

/// The numbers of a heatmap, or of bars or boxes. Nothing for other figures.
std::optional<TextTable> figureTable(const Figure& figure);

/// A table itself, or those of a row of figures.
std::vector<TextTable> tablesOf(const DocumentBlock& block);

}  // namespace softsensor
