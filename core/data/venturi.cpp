#include "data/venturi.h"

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include <fmt/core.h>

namespace softsensor {
namespace {

/// The pump is stepped through its set points, and holds each for an equal time.
struct Schedule {
    std::size_t rows = 0;
    std::vector<double> flows;  // In kg/min.
};

Schedule scheduleOf(Example example) {
    if (example == Example::Rising) {
        return {1800, {250, 275, 300, 325, 350, 375, 400, 425, 450, 475, 500}};
    }
    if (example == Example::Cycling) {
        return {4439, {260, 300, 340, 380, 420, 460, 500, 470, 430, 390, 350, 310, 270, 290, 350, 410, 480, 400, 320}};
    }
    return {4985,
            {300, 330, 380, 360, 420, 470, 490, 440, 370, 310, 260, 280, 340, 400, 450, 430, 350, 290, 320, 390, 460}};
}

/// The standard's own distributions differ between libraries, and the files must not.
double gaussian(std::mt19937_64& random) {
    const auto uniform = [&] { return std::ldexp(static_cast<double>(random() >> 11) + 0.5, -53); };
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

struct LevelSensor {
    double depthAt400Mm;
    double exponent;  // Depth in an open flume grows as about the flow to the power of 2/3.
    double rippleMm;
    double wave = 0;

    double read(double flow, std::mt19937_64& random) {
        wave = 0.4 * wave + rippleMm * gaussian(random);
        return depthAt400Mm * std::pow(flow / 400, exponent) + wave;
    }
};

}  // namespace

std::string syntheticVenturiCsv(Example example) {
    const Schedule schedule = scheduleOf(example);
    std::mt19937_64 random(1 + static_cast<unsigned>(example));
    std::array sensors{LevelSensor{91, 0.62, 2.4}, LevelSensor{90, 0.64, 1.8}, LevelSensor{60, 0.90, 2.2}};
    std::string text = "Upstream level,Inlet level,Throat level,Synthetic flow\nmm,mm,mm,kg/min\n";
    double flow = schedule.flows.front();
    double flowInFlume = flow;
    for (std::size_t row = 0; row < schedule.rows; ++row) {
        flow += 0.15 * (schedule.flows[row * schedule.flows.size() / schedule.rows] - flow);
        flowInFlume += 0.5 * (flow - flowInFlume);
        for (LevelSensor& sensor : sensors) {
            text += fmt::format("{:.2f},", sensor.read(flowInFlume, random));
        }
        text += fmt::format("{:.2f}\n", flow + 0.6 * gaussian(random));
    }
    return text;
}

}  // namespace softsensor
