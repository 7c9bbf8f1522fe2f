#pragma once

#include "base/json.h"
#include "data/history.h"
#include "data/metrics.h"

namespace softsensor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ErrorMetrics, mse, mae, worst, mapePercent, r2)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scores, validation, test)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HistoryTap, channel, kind, length)

}  // namespace softsensor
