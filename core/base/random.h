#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace softsensor {

/// SplitMix64. Unlike the standard library's distributions, it gives the same numbers with every compiler.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// An unrelated sequence for each `index`.
    Random branch(std::uint64_t index) const { return Random(Random(Random(state_).next() + index).next()); }

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// From -1 up to 1.
    float symmetric() { return static_cast<float>(next() >> 40) * 0x1p-23F - 1; }

    /// There are fewer than 2^32 values.
    template <typename T>
    void shuffle(std::span<T> values) {
        for (std::uint64_t count = values.size(); count > 1; --count) {
            std::swap(values[count - 1], values[((next() >> 32) * count) >> 32]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace softsensor
