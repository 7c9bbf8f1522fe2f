#pragma once

#include "project/records.h"

namespace softsensor {

std::string encodeDatasetInfo(const DatasetInfo& info);
Result<DatasetInfo> decodeDatasetInfo(std::string_view bytes);

}  // namespace softsensor
