#include "search/circuit_choices.h"

#include <cmath>

#include "cost/estimates.h"
#include "hdl/planner.h"
#include "hdl/register_map.h"

namespace softsensor {
namespace {

constexpr std::array kLanes{1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 32, 40, 48, 60, 64};
constexpr std::array kSlowerClocks{0.5, 0.25, 0.125, 0.0625};
constexpr std::array kFasterClocks{1.25, 1.5};
/// Even with shared sums, a digit takes this many. Planning an unrolled circuit is slow, so the hopeless are skipped.
constexpr int kFewestLutsPerDigit = 5;
constexpr int kMostShiftedDigits = 3;

/// The planner's own choice is first, because that is what earlier builds are likely to hold.
std::vector<CircuitOptions> optionsFor(const Design& design) {
    const Datapath& datapath = design.datapath;
    const int widest = std::ranges::max_element(datapath.layers, {}, &CircuitLayer::neurons)->neurons();
    std::vector<CircuitOptions> all{{}, {.architecture = Architecture::Sequential}};
    for (const int lanes : kLanes) {
        if (lanes <= widest + 1) {
            all.push_back({.lanes = lanes});
            if (datapath.weightDigits <= kMostShiftedDigits) {
                all.push_back({.lanes = lanes, .multipliers = Multipliers::ShiftAdd});
                all.push_back({.lanes = lanes, .multipliers = Multipliers::General});
            }
        }
    }
    if (digitCountOf(datapath) * kFewestLutsPerDigit <= design.device.luts) {
        all.push_back({.architecture = Architecture::Unrolled});
    }
    return all;
}

/// Plans one network for one device again and again.
class CircuitMaker {
public:
    CircuitMaker(Design design, std::string device, const Goal& goal)
        : design_(std::move(design)), device_(std::move(device)), goal_(goal) {}

    std::vector<Circuit> all() {
        std::vector<Circuit> circuits;
        for (const CircuitOptions& options : optionsFor(design_)) {
            if (const std::optional<Circuit> usual = make(options)) {
                circuits.push_back(*usual);
                if (!goal_.board || !design_.board.clockMhz) {
                    addOtherClocks(*usual, circuits);
                }
            }
        }
        return circuits;
    }

private:
    std::optional<Circuit> make(CircuitOptions options) {
        options.board = goal_.board;
        design_.device.clockMhz = options.clockMhz.value_or(boardMhz_);
        Result<CircuitPlan> plan = planCircuit(design_.datapath, design_.device, options);
        if (!plan) {
            return std::nullopt;
        }
        design_.plan = *std::move(plan);
        if (!isExpectedToFit(design_) || design_.device.clockMhz > expectedFmaxMhz(design_, boardMhz_)) {
            return std::nullopt;
        }
        return Circuit{.target = {.device = device_, .options = options},
                       .deviceName = design_.device.name,
                       .priceEur = design_.device.priceEur,
                       .cost = estimateCost(design_)};
    }

    bool misses(const Circuit& circuit, Measure measure) const {
        return circuit.measured(measure, goal_) > goal_.limit(measure).value_or(HUGE_VAL);
    }

    /// A slower clock slows the SPI link too, and that usually takes longer than the circuit.
    bool keepsUpAtHalfTheClock(const Circuit& circuit) const {
        const int bytes = design_.board.host == HostInterface::Spi
                              ? mapRegisters(design_.datapath).value_or(RegisterMap{}).bytesPerInference
                              : 0;
        return !goal_.rateHz ||
               2 * circuit.cost.latencyUs() + 8 * bytes / usualSpiMhz(circuit.cost.clockMhz / 2) <= 1e6 / *goal_.rateHz;
    }

    void addOtherClocks(const Circuit& usual, std::vector<Circuit>& circuits) {
        const auto addWhile = [&](std::span<const double> factors, const auto& isWanting) {
            Circuit last = usual;
            for (const double factor : factors) {
                CircuitOptions options = usual.target.options;
                options.clockMhz = boardMhz_ * factor;
                const std::optional<Circuit> next = isWanting(last) ? make(options) : std::nullopt;
                if (!next) {
                    return;
                }
                circuits.push_back(last = *next);
            }
        };
        addWhile(kSlowerClocks, [&](const Circuit& circuit) {
            return keepsUpAtHalfTheClock(circuit) && !misses(circuit, Measure::Latency) &&
                   (goal_.minimised == Measure::Power || misses(circuit, Measure::Power));
        });
        addWhile(kFasterClocks, [&](const Circuit& circuit) {
            return misses(circuit, Measure::Latency) &&
                   circuit.cost.latencyUs() * circuit.cost.clockMhz <=
                       *goal_.limit(Measure::Latency) * boardMhz_ * kFasterClocks.back();
        });
    }

    Design design_;
    std::string device_;
    const Goal& goal_;
    double boardMhz_ = design_.device.clockMhz;
};

}  // namespace

double Circuit::measured(Measure measure, const Goal& goal) const {
    switch (measure) {
        case Measure::Latency:
            return cost.latencyUs();
        case Measure::Energy:
            return cost.energyUj();
        case Measure::Area:
            return cost.luts;
        case Measure::Power:
            return goal.rateHz ? cost.averageMw(*goal.rateHz) : cost.powerMw();
        default:
            return priceEur.value_or(HUGE_VAL);
    }
}

bool Circuit::meets(const Goal& goal, Measure except) const {
    return std::ranges::all_of(kMeasures, [&](Measure measure) {
        return measure == Measure::Error || measure == except ||
               measured(measure, goal) <= goal.limit(measure).value_or(HUGE_VAL);
    });
}

std::vector<Circuit> circuitsFor(const QuantizedNetwork& network, const Goal& goal, std::span<const Device> devices) {
    const auto isNoWorse = [&](const Circuit& first, const Circuit& second) {
        return std::ranges::all_of(
            std::array{Measure::Latency, Measure::Energy, Measure::Area, Measure::Power},
            [&](Measure measure) { return first.measured(measure, goal) <= second.measured(measure, goal); });
    };
    std::vector<Circuit> circuits;
    for (const Device& device : devices) {
        Result<Design> design = planDesign(network, device, {.lanes = 1, .board = goal.board});
        if (!design) {
            continue;
        }
        std::vector<Circuit> kept;
        for (const Circuit& circuit : CircuitMaker(*std::move(design), device.reference, goal).all()) {
            if (std::ranges::none_of(kept, [&](const Circuit& other) { return isNoWorse(other, circuit); })) {
                std::erase_if(kept, [&](const Circuit& other) { return isNoWorse(circuit, other); });
                kept.push_back(circuit);
            }
        }
        circuits.insert(circuits.end(), kept.begin(), kept.end());
    }
    return circuits;
}

}  // namespace softsensor
