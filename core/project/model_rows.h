#pragma once
// Private to this library: the rows of the table `models`.

#include "project/database.h"
#include "project/records.h"

namespace softsensor {

/// It leaves out the number of folds, so that models which differ only in that share their runs.
std::string modelKey(const ModelSpec& spec);

Result<ModelId> findOrInsertModel(Database& database, DatasetId dataset, const ModelSpec& spec, const std::string& key,
                                  int foldCount);

}  // namespace softsensor
