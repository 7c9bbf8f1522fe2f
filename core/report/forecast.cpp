#include "report/forecast.h"

#include <cmath>

#include <fmt/core.h>

#include "report/wording.h"

namespace softsensor {

std::vector<std::string> describeForecast(const Forecast& forecast) {
    std::vector<std::string> lines;
    for (const auto& [name, cost, obstacle] : forecast.circuits) {
        if (!cost) {
            lines.push_back(fmt::format("{}: {}", name, obstacle));
            continue;
        }
        lines.push_back(fmt::format("{}: fits, {} µs, {}", name, formatNumber(cost->latencyUs(), 3),
                                    counted(cost->cycles, "cycle")));
        lines.push_back(fmt::format("  {} LUTs, {}, {:g} RAM{}", formatCount(std::llround(cost->luts)),
                                    counted(std::llround(cost->dsps), "DSP"), cost->ramBlocks,
                                    cost->ramBlocks == 1 ? "" : "s"));
    }
    return lines;
}

}  // namespace softsensor
