#pragma once
// The models that a search may try.

#include "project/records.h"

namespace softsensor {

/// One to three hidden layers of 2 to 64 neurons, at 3 to 8 bits, with and without history. All are resolved.
std::vector<ModelSpec> usualSpace(std::uint64_t seed);

/// Small changes to a good model: a little wider or narrower, other bits in one layer, or signed digits.
std::vector<ModelSpec> neighboursOf(const ModelRecord& model);

}  // namespace softsensor
