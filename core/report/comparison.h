#pragma once

#include <set>

#include "project/records.h"
#include "report/document.h"

namespace softsensor {

/// What to compare. Each is everything if it is not set.
struct Selection {
    std::optional<std::set<DatasetId>> datasets;
    std::optional<std::set<ModelId>> models;
    std::optional<std::set<std::string>> devices;  // By name.

    bool operator==(const Selection&) const = default;
};

ProjectContents selectFrom(const ProjectContents& contents, const Selection& selection);

/// A row for each build, and for each model without one. Its errors are the first target's.
TextTable sideBySideTable(const ProjectContents& contents);

/// That table, and charts of the errors and the costs if there are few enough.
void addSideBySide(DocumentBlocks& blocks, const ProjectContents& contents);

}  // namespace softsensor
