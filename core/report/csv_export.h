#pragma once

#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

/// A row per model, target and build, with the origin of each figure. A model without a build has a row too.
std::string comparisonCsv(const ProjectContents& contents);

/// Numbers keep their full precision.
std::string tableCsv(const TextTable& table);

}  // namespace softsensor
