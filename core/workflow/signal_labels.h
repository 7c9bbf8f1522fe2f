#pragma once

#include "data/table.h"
#include "project/records.h"

namespace softsensor {

/// Names and units that the user gives, each as "COLUMN=TEXT". The column goes by its name in the file, or by its
/// number from 1.
struct SignalLabels {
    std::vector<std::string> names;
    std::vector<std::string> units;

    bool operator==(const SignalLabels&) const = default;
};

/// Labels the inputs and the targets, which have the names of `table`'s columns. Other columns' labels have no effect.
Result<void> applyLabels(const SignalLabels& labels, const Table& table, DatasetInfo& info);

}  // namespace softsensor
