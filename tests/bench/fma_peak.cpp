#include "bench/fma_peak.h"

#include "bench/benchmarks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/fma_peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace softsensor::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

double timeMultiplyAdds() {
    constexpr hn::ScalableTag<float> kFloats;
    constexpr int kChains = 12;  // More than the units' number times their latency.
    constexpr int kRounds = 200'000;
    static volatile float opaque = 0.5F;
    const auto factor = hn::Set(kFloats, opaque);
    hn::Vec<decltype(kFloats)> chains[kChains];
#pragma GCC unroll 12
    for (auto& chain : chains) {
        chain = hn::Set(kFloats, opaque);
    }
    const double start = wallSeconds();
    for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
        for (auto& chain : chains) {
            chain = hn::MulAdd(chain, factor, factor);
        }
    }
#pragma GCC unroll 12
    for (const auto& chain : chains) {
        opaque = hn::GetLane(chain) / 2;
    }
    return 2.0 * kChains * kRounds * static_cast<double>(hn::Lanes(kFloats)) / (wallSeconds() - start);
}

}  // namespace softsensor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace softsensor {

HWY_EXPORT(timeMultiplyAdds);

double measureFmaPeak() {
    double best = 0;
    for (int trial = 0; trial < 300; ++trial) {
        best = std::max(best, HWY_DYNAMIC_DISPATCH(timeMultiplyAdds)());
    }
    return best;
}

}  // namespace softsensor
#endif
