#pragma once

#include "report/figure.h"
#include "search/verdict.h"

namespace softsensor {

/// "Energy per inference (µJ)"
std::string labelOf(Measure cost, const Goal& goal);

/// Each of these is one sentence.
std::string describeGoal(const Goal& goal);
std::string describeEffort(const Verdict& verdict);

/// The recommendation and why, or which limit to relax, or the best so far.
std::string headlineOf(const Verdict& verdict, const ProjectContents& contents);
/// What to know before acting on the recommendation.
std::vector<std::string> remarksOn(const Verdict& verdict, const ProjectContents& contents);
/// The recommended circuit's costs. With a sample rate, its power is the average at that rate.
std::vector<KeyFigure> choiceFigures(const Verdict& verdict, const ProjectContents& contents);

/// Error against a cost, with the limits on both.
XyChart frontChart(const Verdict& verdict, const ProjectContents& contents, Measure axis);
/// A row for each design on that front, with the id of its model.
TextTable frontTable(const Verdict& verdict, const ProjectContents& contents, Measure axis);

}  // namespace softsensor
