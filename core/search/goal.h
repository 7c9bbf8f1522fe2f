#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "device/device.h"

namespace softsensor {

/// The units are the target's squared, µs, µJ, LUTs, mW and euros.
enum class Measure { Error, Latency, Energy, Area, Power, Price };

constexpr auto namesOf(Measure) {
    return std::array{"error", "latency", "energy", "area", "power", "price"};
}

inline constexpr std::array kMeasures{Measure::Error, Measure::Latency, Measure::Energy,
                                      Measure::Area,  Measure::Power,   Measure::Price};

enum class Preset { MostPrecise, Fastest, LeastEnergy, CheapestChip };

constexpr auto namesOf(Preset) {
    return std::array{"most-precise", "fastest", "least-energy", "cheapest-chip"};
}

/// What a user wants of a design.
struct Goal {
    Measure minimised = Measure::Error;
    /// That of the error is on the first target's validation MSE.
    std::array<std::optional<double>, kMeasures.size()> limits;
    std::optional<double> withinPercent;  // Of the lowest error that the other limits allow.
    /// Limits the latency, and makes the power an average over busy and idle time.
    std::optional<double> rateHz;
    std::vector<std::string> devices;  // As findDevice takes them. The built-in ones if empty.
    std::optional<std::string> board;
    double minutes = 3;

    std::optional<double>& most(Measure measure) { return limits.at(static_cast<std::size_t>(measure)); }
    /// With what the sample rate asks of the latency.
    std::optional<double> limit(Measure measure) const;
    /// The cost that the front sets against the error.
    Measure axis() const;
    bool operator==(const Goal&) const = default;
};

/// Keeps the limits. Without one on the error, a preset for a cost stays near the lowest error.
Goal withPreset(Goal goal, Preset preset);

/// The devices that a goal allows. Whatever is out of range in it is a usage error.
Result<std::vector<Device>> devicesOf(const Goal& goal);

}  // namespace softsensor
