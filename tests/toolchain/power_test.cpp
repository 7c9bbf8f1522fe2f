#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "cost/estimates.h"
#include "hdl/circuits.h"
#include "support/results.h"
#include "support/shared_data.h"
#include "toolchain/tool_output.h"

namespace softsensor {
namespace {

/// From `softsensor-circuit-bench sequential NAME`.
struct Measured {
    const char* device;
    int layers, neurons, bits;
    double luts, flipFlops, ramBlocks, toggles;
};

constexpr Measured kMeasured[] = {
    {kIce40, 4, 10, 4, 512, 228, 2, 70.8},     {kIce40, 4, 120, 8, 602, 287, 6, 77.4},
    {kIce40, 5, 30, 8, 640, 309, 9, 47.4},     {kIce40, 6, 60, 8, 767, 364, 24, 46.1},
    {kIce40, 7, 60, 4, 843, 372, 20, 50.5},    {kSpartan, 4, 10, 4, 299, 331, 0, 56.3},
    {kSpartan, 4, 120, 8, 467, 510, 0.5, 108}, {kSpartan, 5, 30, 8, 481, 583, 0.5, 68.3},
    {kSpartan, 6, 60, 8, 638, 700, 2.5, 65},   {kSpartan, 7, 60, 4, 549, 563, 3.5, 38.6},
};

struct Sample {
    Design design;
    Measured measured;
    double staticMw;
    double dynamicMw;
    double totalMw;

    PowerEstimate estimate(const PowerCoefficients& coefficients) const {
        Design changed = design;
        changed.device.power = coefficients;
        return estimatePower(changed,
                             {{Resource::Luts, measured.luts},
                              {Resource::FlipFlops, measured.flipFlops},
                              {Resource::RamBlocks, measured.ramBlocks}},
                             measured.toggles);
    }
};

std::vector<Sample> samplesOf(const Device& device) {
    const std::string table = must(readFile(sharedFile("papers/ling2025-table4.csv").value()));
    std::vector<Sample> samples;
    for (const Measured& row : kMeasured) {
        if (row.device == device.id) {
            const std::string_view cells = restOfLine(
                table, fmt::format("{},{},{},{},{},", device.id, device.clockMhz, row.layers, row.neurons, row.bits));
            const auto cell = [&](int index) {
                std::string_view rest = cells;
                for (; index > 0; --index) {
                    rest = textAfter(rest, ",");
                }
                return numberAfter(rest, "").value();
            };
            const QuantizedNetwork network = randomNetwork(paperShapeAndFormats(row.layers, row.neurons, row.bits), 1);
            samples.push_back(
                {must(planDesign(network, device, {Architecture::Sequential})), row, cell(2), cell(3), cell(4)});
        }
    }
    return samples;
}

/// Least squares for the three free coefficients.
PowerCoefficients fit(const Device& device, const std::vector<Sample>& samples) {
    PowerCoefficients others = device.power;
    others.staticMw = others.staticUwPerRamBlock = others.clockPj = 0;
    const auto mean = [&](const auto& valueOf) {
        double sum = 0;
        for (const Sample& sample : samples) {
            sum += valueOf(sample);
        }
        return sum / static_cast<double>(samples.size());
    };
    const auto unexplained = [&](const Sample& sample) { return sample.staticMw - sample.estimate(others).staticMw; };
    const double meanBlocks = mean([](const Sample& sample) { return sample.measured.ramBlocks; });
    const auto extraBlocks = [&](const Sample& sample) { return sample.measured.ramBlocks - meanBlocks; };
    const double variance = mean([&](const Sample& sample) { return extraBlocks(sample) * extraBlocks(sample); });
    const double covariance = mean([&](const Sample& sample) { return extraBlocks(sample) * unexplained(sample); });
    const double mwPerBlock = variance > 0 ? std::max(0.0, covariance / variance) : 0;

    PowerCoefficients fitted = others;
    fitted.staticUwPerRamBlock = 1000 * mwPerBlock;
    fitted.staticMw = mean(unexplained) - mwPerBlock * meanBlocks;
    fitted.clockPj = 1000 / device.clockMhz *
                     mean([&](const Sample& sample) { return sample.dynamicMw - sample.estimate(others).dynamicMw; });
    return fitted;
}

TEST(Power, TheDevicesCoefficientsAreTheFitToThePapersTable) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const Device& device : builtInDevices()) {
        const PowerCoefficients fitted = fit(device, samplesOf(device));
        EXPECT_NEAR(device.power.staticMw, fitted.staticMw, 0.01);
        EXPECT_NEAR(device.power.staticUwPerRamBlock, fitted.staticUwPerRamBlock, 0.1);
        EXPECT_NEAR(device.power.clockPj, fitted.clockPj, 0.1);
    }
}

TEST(Power, AFitWithoutADesignPredictsItWithinTheStatedRange) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const Device& device : builtInDevices()) {
        const std::vector<Sample> samples = samplesOf(device);
        ASSERT_GE(samples.size(), 5);
        for (std::size_t left = 0; left < samples.size(); ++left) {
            std::vector<Sample> others = samples;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(left));
            const double ratio = samples[left].estimate(fit(device, others)).totalMw() / samples[left].totalMw;
            RecordProperty(fmt::format("{}_{}", device.id, left), fmt::format("{:.3f}", ratio));
            EXPECT_NEAR(ratio, 1, device.power.fittedError) << device.id << " " << left;
        }
    }
}

TEST(Power, MoreLanesCostMoreEvenAtTheSameToggles) {
    const QuantizedNetwork network = randomNetwork(paperShape(5, 30), 1);
    for (const Device& device : builtInDevices()) {
        double before = 0;
        for (const int lanes : {1, 6, 30}) {
            const Design design = must(planDesign(network, device, {.lanes = lanes}));
            const PowerEstimate power = estimatePower(design, estimateResources(design), 100);
            EXPECT_GT(power.totalMw(), before);
            EXPECT_EQ(power.extrapolated, lanes > 1);
            before = power.totalMw();
        }
    }
}

}  // namespace
}  // namespace softsensor
