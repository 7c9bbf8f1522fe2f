#pragma once

#include <optional>
#include <string_view>

namespace softsensor {

/// Seconds since 1970, or since midnight if there is no date.
struct Timestamp {
    /// The two readings of a date such as 01/02/2024. NaN where one names no real day. Equal for other forms.
    double dayFirst = 0;
    double monthFirst = 0;
};

/// A date, a time of day, or both. The time may have a fraction, AM or PM, and a zone.
std::optional<Timestamp> parseTimestamp(std::string_view cell);

}  // namespace softsensor
