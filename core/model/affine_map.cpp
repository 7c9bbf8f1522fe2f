#include "model/affine_map.h"

// Highway compiles this file once per instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/affine_map.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace softsensor::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `Rows` samples by two vectors of neurons, in registers.
template <std::size_t Rows, typename T>
HWY_INLINE void sumTile(const Matrix<T>& packed, const T* inputs, std::size_t neuron, T* sums, std::size_t neurons) {
    constexpr hn::ScalableTag<T> kTag;
    constexpr std::size_t kLanes = hn::MaxLanes(kTag);
    const std::size_t width = packed.rows() - 1;
    hn::Vec<decltype(kTag)> totals[2 * Rows];
#pragma GCC unroll 8
    for (std::size_t index = 0; index < 2 * Rows; ++index) {
        totals[index] = hn::LoadU(kTag, &packed(width, neuron + index % 2 * kLanes));
    }
    for (std::size_t input = 0; input < width; ++input) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < 2 * Rows; ++index) {
            totals[index] = hn::MulAdd(hn::Set(kTag, inputs[index / 2 * width + input]),
                                       hn::LoadU(kTag, &packed(input, neuron + index % 2 * kLanes)), totals[index]);
        }
    }
#pragma GCC unroll 8
    for (std::size_t index = 0; index < 2 * Rows; ++index) {
        const std::size_t first = neuron + index % 2 * kLanes;
        if (first + kLanes <= neurons) {
            hn::StoreU(totals[index], kTag, sums + index / 2 * neurons + first);
        } else if (first < neurons) {
            T lanes[kLanes];
            hn::StoreU(totals[index], kTag, lanes);
            std::copy_n(lanes, std::min(neurons - first, kLanes), sums + index / 2 * neurons + first);
        }
    }
}

template <typename T>
HWY_INLINE void sumAll(const Matrix<T>& packed, const Matrix<T>& inputs, Matrix<T>& sums) {
    for (std::size_t neuron = 0; neuron < sums.columns(); neuron += 2 * hn::Lanes(hn::ScalableTag<T>())) {
        std::size_t row = 0;
        for (; row + 4 <= inputs.rows(); row += 4) {
            sumTile<4>(packed, inputs.row(row).data(), neuron, sums.row(row).data(), sums.columns());
        }
        for (; row < inputs.rows(); ++row) {
            sumTile<1>(packed, inputs.row(row).data(), neuron, sums.row(row).data(), sums.columns());
        }
    }
}

void sumFloats(const Matrix<float>& packed, const Matrix<float>& inputs, Matrix<float>& sums) {
    sumAll(packed, inputs, sums);
}

void sumDoubles(const Matrix<double>& packed, const Matrix<double>& inputs, Matrix<double>& sums) {
    sumAll(packed, inputs, sums);
}

}  // namespace softsensor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace softsensor {

HWY_EXPORT(sumFloats);
HWY_EXPORT(sumDoubles);

/// Two of the widest vectors.
constexpr std::size_t kWidestTile = 32;

template <typename T>
AffineMap<T>::AffineMap(const Matrix<T>& weights, std::span<const T> biases)
    : neurons_(weights.rows()), packed_(weights.columns() + 1, (neurons_ / kWidestTile + 1) * kWidestTile) {
    for (std::size_t neuron = 0; neuron < neurons_; ++neuron) {
        for (std::size_t input = 0; input < weights.columns(); ++input) {
            packed_(input, neuron) = weights(neuron, input);
        }
    }
    std::ranges::copy(biases, packed_.row(weights.columns()).begin());
}

template <typename T>
Matrix<T> AffineMap<T>::apply(const Matrix<T>& inputs) const {
    Matrix<T> sums(inputs.rows(), neurons_);
    if constexpr (std::is_same_v<T, float>) {
        HWY_DYNAMIC_DISPATCH(sumFloats)(packed_, inputs, sums);
    } else {
        HWY_DYNAMIC_DISPATCH(sumDoubles)(packed_, inputs, sums);
    }
    return sums;
}

template class AffineMap<float>;
template class AffineMap<double>;

}  // namespace softsensor
#endif
