#include "exchange/tensor.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/values.h"

namespace softsensor {
namespace {

constexpr std::size_t kMaxValues = 1 << 24;
constexpr std::size_t kMaxRank = 8;

Sizes stridesOf(const Sizes& sizes) {
    Sizes strides(sizes.size());
    std::exclusive_scan(sizes.rbegin(), sizes.rend(), strides.rbegin(), std::int64_t{1}, std::multiplies());
    return strides;
}

/// A step along axis i of the result is one of `strides[i]` in `values`.
Tensor gathered(const std::vector<double>& values, const Sizes& sizes, const Sizes& strides) {
    Tensor result{sizes, std::vector<double>(countOf(sizes))};
    for (std::size_t index = 0; index < result.values.size(); ++index) {
        std::size_t source = 0;
        for (std::size_t axis = sizes.size(), rest = index; axis-- > 0; rest /= sizes[axis]) {
            source += rest % sizes[axis] * strides[axis];
        }
        result.values[index] = values[source];
    }
    return result;
}

}  // namespace

void refuseUnless(bool condition, const char* cause) {
    if (!condition) {
        throw Refusal(cause);
    }
}

std::size_t countOf(std::span<const std::int64_t> sizes) {
    std::size_t count = 1;
    for (const std::int64_t size : sizes) {
        refuseUnless(size > 0, "a tensor is empty, or has no fixed size");
        refuseUnless(static_cast<std::size_t>(size) <= kMaxValues / count && sizes.size() <= kMaxRank,
                     "a tensor has over 16 million values, or over 8 axes");
        count *= size;
    }
    return count;
}

std::size_t axisOf(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    refuseUnless(axis >= -count && axis < count, "an axis does not exist");
    return axis < 0 ? axis + count : axis;
}

Sizes Tensor::integers() const {
    Sizes whole;
    for (const double value : values) {
        refuseUnless(!std::isnan(value), "a size or an index is not a number");
        whole.push_back(std::llround(std::clamp(value, -0x1p40, 0x1p40)));
    }
    return whole;
}

double Tensor::scalar() const {
    refuseUnless(allEqual(values), "a setting varies within a layer");
    return values.front();
}

Tensor Tensor::reshaped(Sizes newSizes) const {
    refuseUnless(countOf(newSizes) == values.size(), "the sizes do not match");
    return {std::move(newSizes), values};
}

Tensor Tensor::transposed(Sizes order) const {
    Sizes axes(sizes.size());
    std::iota(axes.rbegin(), axes.rend(), 0);
    order = order.empty() ? axes : order;
    refuseUnless(std::ranges::is_permutation(order, axes), "the order of the axes is not valid");
    const Sizes strides = stridesOf(sizes);
    Sizes newSizes;
    Sizes newStrides;
    for (const std::int64_t axis : order) {
        newSizes.push_back(sizes[axis]);
        newStrides.push_back(strides[axis]);
    }
    return gathered(values, newSizes, newStrides);
}

Tensor Tensor::broadcastTo(const Sizes& target) const {
    Sizes strides(target.size());
    const Sizes own = stridesOf(sizes);
    for (std::size_t back = 1; back <= sizes.size(); ++back) {
        if (const std::int64_t size = sizes[sizes.size() - back]; size != 1) {
            refuseUnless(back <= target.size() && size == target[target.size() - back], "the sizes do not match");
            strides[target.size() - back] = own[sizes.size() - back];
        }
    }
    return gathered(values, target, strides);
}

}  // namespace softsensor
