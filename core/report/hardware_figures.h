#pragma once

#include <span>

#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

inline constexpr std::array kChartedResources{Resource::Luts, Resource::Dsps, Resource::RamBlocks};

/// Of one data set, by model, architecture and device.
std::vector<BuildRecord> buildsOf(const ProjectContents& contents, DatasetId dataset);

/// "parallel", with any options that the user set.
std::string circuitName(const CircuitOptions& options);

/// With the fold, if another one of that model is built too.
std::string modelNameOf(const ProjectContents& contents, const BuildRecord& build);

/// A column or a chart names the usual origin, so a figure of another origin names its own.
TableCell withOrigin(TableCell cell, Origin origin, Origin usual);

/// In a word or two: "verified", "does not fit".
std::string buildState(const BuildRecord& build);

/// In one plain sentence: whether it can be used, and what to do next.
std::string outcomeOf(const BuildRecord& build);

/// A row per build: state, resources, clock, latency, power and energy.
TextTable buildTable(const ProjectContents& contents, std::span<const BuildRecord> builds);

/// Latency, power, energy and clock of one build, each with its origin. None before synthesis.
std::vector<KeyFigure> buildFigures(const BuildRecord& build);

/// Sentences: what was verified, what was not, and any problem with its remedy.
std::vector<std::string> describeBuild(const BuildRecord& build);

/// LUTs, DSPs and RAM in per cent of each build's device, with the capacity line. Meant for a few builds.
BarChart resourceChart(const ProjectContents& contents, std::span<const BuildRecord> builds);

enum class Cost { Latency, Power, Energy };

/// A circuit that does not fit has no latency and draws no power.
std::optional<double> costOf(const BuildRecord& build, Cost cost);
/// It names its origin unless that is the usual one: simulated for a latency, and otherwise estimated.
TableCell costCell(const BuildRecord& build, Cost cost);

/// A category per model and architecture, and a series per device.
BarChart costChart(const ProjectContents& contents, std::span<const BuildRecord> builds, Cost cost);

}  // namespace softsensor
