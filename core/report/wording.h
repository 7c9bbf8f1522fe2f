#pragma once

#include "project/records.h"
#include "report/figure.h"

namespace softsensor {

/// Rounded to significant digits, with thousands grouped: "0.0117", "63.95", "46,100". Never follows the locale.
std::string formatNumber(double value, int digits = 4);
std::string formatCount(std::int64_t count);
/// "1 row", "1,807 rows"
std::string counted(std::int64_t count, std::string_view noun);

/// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& items);

/// With a capital, unless it starts with the name of a file.
std::string sentenceOf(const Error& error);

/// A dash if there is no value.
TableCell numberCell(std::optional<double> value, int digits = 4);
TableCell countCell(std::int64_t count);

/// "Flow (kg/min)", or "Flow" if it has no unit.
std::string labelOf(const SignalInfo& signal);
/// "63.95 kg/min"
std::string withUnit(const std::string& number, const std::string& unit);
/// "(kg/min)²", or nothing.
std::string squaredUnit(const SignalInfo& signal);

}  // namespace softsensor
