#include "search/goal.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "device/board.h"

namespace softsensor {
namespace {

constexpr double kPresetWithinPercent = 25;
constexpr double kMostMinutes = 24 * 60;

Result<void> requirePositive(const std::string& what, std::optional<double> value) {
    if (value && !(std::isfinite(*value) && *value > 0)) {
        return failUsage(fmt::format("{} is {}", what, *value), "Give a number above 0, or leave it out.");
    }
    return {};
}

}  // namespace

std::optional<double> Goal::limit(Measure measure) const {
    const std::optional<double> given = limits.at(static_cast<std::size_t>(measure));
    return measure == Measure::Latency && rateHz ? std::min(given.value_or(HUGE_VAL), 1e6 / *rateHz) : given;
}

Measure Goal::axis() const {
    if (minimised != Measure::Error) {
        return minimised == Measure::Price ? Measure::Area : minimised;
    }
    for (const Measure measure : {Measure::Latency, Measure::Energy, Measure::Power, Measure::Area}) {
        if (limits.at(static_cast<std::size_t>(measure))) {
            return measure;
        }
    }
    return Measure::Energy;
}

Goal withPreset(Goal goal, Preset preset) {
    // At a known rate the idle time counts too.
    const std::array objectives{Measure::Error, Measure::Latency, goal.rateHz ? Measure::Power : Measure::Energy,
                                Measure::Price};
    goal.minimised = objectives.at(static_cast<std::size_t>(preset));
    if (preset != Preset::MostPrecise && !goal.limit(Measure::Error)) {
        goal.withinPercent = goal.withinPercent.value_or(kPresetWithinPercent);
    }
    return goal;
}

Result<std::vector<Device>> devicesOf(const Goal& goal) {
    TRY(requirePositive("the sample rate", goal.rateHz));
    for (const Measure measure : kMeasures) {
        TRY(requirePositive("the limit on the " + nameOf(measure), goal.limit(measure)));
    }
    if (!(goal.minutes > 0 && goal.minutes <= kMostMinutes)) {
        return failUsage(fmt::format("the search cannot take {} minutes", goal.minutes),
                         fmt::format("Allow more than 0, and at most {}.", kMostMinutes));
    }
    std::vector<std::string> names = goal.devices;
    if (names.empty()) {
        std::ranges::transform(builtInDevices(), std::back_inserter(names), &Device::id);
    }
    std::vector<Device> devices;
    for (const std::string& name : names) {
        devices.push_back(TRY(findDevice(name)));
    }
    for (const Device& device : devices) {
        if (!device.priceEur && (goal.minimised == Measure::Price || goal.limit(Measure::Price))) {
            return failUsage(fmt::format("the {} has no price", device.name), "Add price_eur to its file.");
        }
    }
    if (goal.board) {
        const Board board = TRY(findBoard(*goal.board));
        std::erase_if(devices, [&](const Device& device) { return !board.suits(device); });
        if (devices.empty()) {
            return failUsage(fmt::format("the board {} carries the device {}", board.id, board.deviceId),
                             "Choose that device, or another board.");
        }
    }
    return devices;
}

}  // namespace softsensor
