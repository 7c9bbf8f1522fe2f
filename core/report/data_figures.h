#pragma once

#include "data/table.h"
#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

/// Its name, followed by "(synthetic)" if it is and the name does not say so.
std::string datasetTitle(const DatasetInfo& info);

/// One sentence: rows, inputs, targets, split.
std::string datasetSummary(const DatasetInfo& info);

/// How the rows were divided, as a phrase.
std::string describeSplit(const DatasetInfo& info);

/// A column of `values` against the row number, from 1.
Series seriesByRow(std::string name, const Matrix<double>& values, std::size_t column);

/// The runs of rows that have a role.
Bands bandsOf(std::string name, const Split& split, RowRole role);

/// One signal against the row number, with the test rows and one fold's validation rows as bands.
/// The inputs count from 0, and the targets follow them.
XyChart signalChart(const DatasetInfo& info, const Dataset& dataset, std::size_t signal, int fold);

/// A row per signal: name, role, unit, minimum, mean, maximum.
TextTable signalTable(const DatasetInfo& info, const Dataset& dataset);

/// The first rows of a data set, each with its role in the split.
TextTable rowsPreview(const DatasetInfo& info, const Dataset& dataset);

/// The first rows of a file as they were understood, each with its line.
TextTable tablePreview(const Table& table);

/// A row per column of a file: its kind, range and missing cells.
TextTable columnTable(const Table& table);

}  // namespace softsensor
