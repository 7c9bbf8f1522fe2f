#pragma once

#include "data/history.h"
#include "train/encoding.h"

namespace softsensor {

/// Up to `limit` taps, in the order in which each adds most to a least-squares fit of the targets on those rows. It
/// ends where a gain could be chance. Squares of the taps are tried too, so that a lag that acts through a curve is
/// found, and so is one that acts through a product. `inputs` has no history.
std::vector<HistoryTap> screenTaps(const Dataset& dataset, const RowList& trainingRows, const EncodingRequest& inputs,
                                   std::size_t limit);

}  // namespace softsensor
