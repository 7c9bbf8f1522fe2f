// The two matrix products of the fused step, tiled so that every partial sum stays in a register.
// Highway includes this file once per instruction set, which is why its guard toggles.
#if defined(SOFTSENSOR_MATRIX_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef SOFTSENSOR_MATRIX_KERNELS
#undef SOFTSENSOR_MATRIX_KERNELS
#else
#define SOFTSENSOR_MATRIX_KERNELS
#endif

#include <hwy/highway.h>

#include "train/kernels.h"

#define UNROLLED _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace softsensor::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kFloats;
using Floats = hn::Vec<hn::ScalableTag<float>>;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
inline constexpr bool kHas32Registers = HWY_ARCH_ARM_A64 || kLanes == 16;

HWY_INLINE Floats all(float value) {
    return hn::Set(kFloats, value);
}
HWY_INLINE Floats load(const float* from) {
    return hn::Load(kFloats, from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::Store(value, kFloats, to);
}
HWY_INLINE float sumOfLanes(Floats value) {
    return hn::GetLane(hn::SumOfLanes(kFloats, value));
}

template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void multiplyTile(const Factors factors, const Block inputs, float* outputs, std::size_t outputStride) {
    Floats sums[Rows][Vectors];
    UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
        UNROLLED for (std::size_t vector = 0; vector < Vectors; ++vector) {
            sums[row][vector] = all(0);
        }
    }
    const float* input = inputs.cells;
    const float* factor = factors.cells;
    for (std::size_t left = inputs.rows; left > 0; --left, input += inputs.stride, factor += factors.inputStep) {
        Floats values[Vectors];
        UNROLLED for (std::size_t vector = 0; vector < Vectors; ++vector) {
            values[vector] = load(input + vector * kLanes);
        }
        UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
            const Floats weight = all(factor[row * factors.outputStep]);
            UNROLLED for (std::size_t vector = 0; vector < Vectors; ++vector) {
                sums[row][vector] = hn::MulAdd(weight, values[vector], sums[row][vector]);
            }
        }
    }
    UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
        UNROLLED for (std::size_t vector = 0; vector < Vectors; ++vector) {
            store(sums[row][vector], outputs + row * outputStride + vector * kLanes);
        }
    }
}

/// Takes `Rows` outputs at a time, and the rest in ever smaller tiles. The strip of inputs stays in the first cache.
template <std::size_t Rows, std::size_t Vectors>
HWY_NOINLINE void multiplyStrip(Factors factors, const Block inputs, Block outputs) {
    for (; outputs.rows >= Rows; outputs = outputs.rowRange(Rows, outputs.rows - Rows)) {
        multiplyTile<Rows, Vectors>(factors, inputs, outputs.cells, outputs.stride);
        factors.cells += Rows * factors.outputStep;
    }
    if constexpr (Rows > 1) {
        if (outputs.rows > 0) {
            multiplyStrip<Rows / 2, Vectors>(factors, inputs, outputs);
        }
    }
}

inline void multiply(const Factors& factors, const Block& inputs, const Block& outputs) {
    constexpr std::size_t kRows = kHas32Registers ? 8 : 4;
    Block from = inputs;
    Block to = outputs;
    for (std::size_t left = (outputs.columns + kLanes - 1) / kLanes; left > 0;) {
        // Two strips of two keep the multipliers busier than one of three and one of one.
        const std::size_t vectors = left == 4 ? 2 : std::min<std::size_t>(left, 3);
        if (vectors == 3) {
            multiplyStrip<kRows, 3>(factors, from, to);
        } else if (vectors == 2) {
            multiplyStrip<kRows * 3 / 2, 2>(factors, from, to);
        } else {
            multiplyStrip<8, 1>(factors, from, to);
        }
        from.cells += vectors * kLanes;
        to.cells += vectors * kLanes;
        left -= vectors;
    }
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void storeSumsOfLanes(const Floats (&vectors)[Kernels::kRowGroup], float* sums) {
    for (const Floats vector : vectors) {
        store(vector, sums++);
    }
}
#else
template <typename Tag>
HWY_INLINE void storeSumOfQuads(Tag tag, hn::Vec<Tag> quads, float* sums) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::Store(quads, tag, sums);
    } else {
        const hn::Half<Tag> half;
        storeSumOfQuads(half, hn::Add(hn::LowerHalf(half, quads), hn::UpperHalf(half, quads)), sums);
    }
}

HWY_INLINE Floats addInterleaved(Floats left, Floats right) {
    return hn::Add(hn::InterleaveLower(kFloats, left, right), hn::InterleaveUpper(kFloats, left, right));
}

/// Transposes while it adds, which takes a third of the shuffles of four separate sums.
HWY_INLINE void storeSumsOfLanes(const Floats (&vectors)[Kernels::kRowGroup], float* sums) {
    storeSumOfQuads(
        kFloats, addInterleaved(addInterleaved(vectors[0], vectors[2]), addInterleaved(vectors[1], vectors[3])), sums);
}
#endif

template <std::size_t Rows>
HWY_INLINE void correlateTile(const Block inputs, const float* deltas, float* products, std::size_t productStride) {
    Floats sums[Rows][Kernels::kRowGroup];
    UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
        UNROLLED for (Floats& sum : sums[row]) {
            sum = all(0);
        }
    }
    for (std::size_t at = 0; at < inputs.columns; at += kLanes) {
        Floats values[Rows];
        UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
            values[row] = load(inputs.row(row) + at);
        }
        UNROLLED for (std::size_t neuron = 0; neuron < Kernels::kRowGroup; ++neuron) {
            const Floats delta = load(deltas + neuron * inputs.stride + at);
            UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
                sums[row][neuron] = hn::MulAdd(delta, values[row], sums[row][neuron]);
            }
        }
    }
    UNROLLED for (std::size_t row = 0; row < Rows; ++row) {
        storeSumsOfLanes(sums[row], products + row * productStride);
    }
}

template <std::size_t Rows>
HWY_NOINLINE void correlateRows(Block inputs, const Block deltas, Block products) {
    for (; inputs.rows >= Rows; inputs = inputs.rowRange(Rows, inputs.rows - Rows)) {
        for (std::size_t neuron = 0; neuron < deltas.rows; neuron += Kernels::kRowGroup) {
            correlateTile<Rows>(inputs, deltas.row(neuron), products.cells + neuron, products.stride);
        }
        products.cells += Rows * products.stride;
    }
    if constexpr (Rows > 1) {
        if (inputs.rows > 0) {
            correlateRows<(Rows + 1) / 2>(inputs, deltas, products);
        }
    }
}

inline void correlate(const Block& inputs, const Block& deltas, const Block& products) {
    // So many rows of deltas stay in the first cache while the inputs pass by.
    constexpr std::size_t kBand = 32;
    for (std::size_t first = 0; first < deltas.rows; first += kBand) {
        Block band = products;
        band.cells += first;
        correlateRows<kHas32Registers ? 6 : 3>(inputs, deltas.rowRange(first, std::min(kBand, deltas.rows - first)),
                                               band);
    }
}

}  // namespace softsensor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#undef UNROLLED
#endif
