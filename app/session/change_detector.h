#pragma once

#include <optional>
#include <tuple>
#include <utility>

namespace softsensor {

/// Tells a view whether what it shows depends on something that has changed since it last asked.
template <typename... Values>
class ChangeDetector {
public:
    bool sees(const Values&... values) { return std::exchange(last_, std::tuple(values...)) != std::tuple(values...); }
    void forget() { last_.reset(); }

private:
    std::optional<std::tuple<Values...>> last_;
};

}  // namespace softsensor
