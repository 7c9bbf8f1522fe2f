#pragma once

#include "train/fold_result.h"
#include "train/probe.h"

namespace softsensor {

/// Picks no taps unless they beat `without`, the score of `inputs` alone, clearly and in most folds.
Result<HistoryChoice> searchHistory(const Prober& prober, const EncodingRequest& inputs, const ProbeScore& without);

}  // namespace softsensor
