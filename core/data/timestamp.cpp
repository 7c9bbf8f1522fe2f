#include "data/timestamp.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>

namespace softsensor {
namespace {

class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }
    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }
    std::optional<unsigned> number(std::size_t mostDigits) {
        unsigned value = 0;
        const std::string_view field = rest_.substr(0, mostDigits);
        const auto [end, status] = std::from_chars(field.begin(), field.end(), value);
        rest_.remove_prefix(end - field.begin());
        return status == std::errc{} ? std::optional(value) : std::nullopt;
    }
    /// From 1, by its English name or that name's first three letters.
    std::optional<unsigned> monthName() {
        constexpr std::array kMonths{"january", "february", "march",     "april",   "may",      "june",
                                     "july",    "august",   "september", "october", "november", "december"};
        std::string word(rest_.begin(), std::ranges::find_if(rest_, [](char letter) {
                             return (letter | ' ') < 'a' || (letter | ' ') > 'z';
                         }));
        std::ranges::transform(word, word.begin(), [](char letter) { return static_cast<char>(letter | ' '); });
        for (unsigned month = 0; month < kMonths.size() && word.size() >= 3; ++month) {
            if (std::string_view(kMonths[month]).starts_with(word)) {
                rest_.remove_prefix(word.size());
                return month + 1;
            }
        }
        return std::nullopt;
    }
    double fraction() {
        double value = 0;
        for (double weight = 0.1; const std::optional<unsigned> digit = number(1); weight /= 10) {
            value += weight * *digit;
        }
        return value;
    }

private:
    std::string_view rest_;
};

double secondsAtMidnight(unsigned year, unsigned month, unsigned day) {
    namespace chrono = std::chrono;
    const chrono::year_month_day date(chrono::year(static_cast<int>(year < 100 ? year + 2000 : year)),
                                      chrono::month(month), chrono::day(day));
    return date.ok() ? chrono::duration<double>(chrono::sys_days(date).time_since_epoch()).count() : std::nan("");
}

/// 9 Mar 2020, 09-Mar-20 or March 9, 2020.
std::optional<Timestamp> takeSpeltDate(Scanner& text) {
    Scanner trial = text;
    const auto separates = [&] { return trial.take("-") || trial.take(", ") || trial.take(" "); };
    auto day = trial.number(2);
    const auto month = !day || separates() ? trial.monthName() : std::nullopt;
    if (month && !day && separates()) {
        day = trial.number(2);
    }
    const auto year = month && day && separates() ? trial.number(4) : std::nullopt;
    if (!year) {
        return std::nullopt;
    }
    text = trial;
    const double seconds = secondsAtMidnight(*year, *month, *day);
    return Timestamp{seconds, seconds};
}

std::optional<Timestamp> takeDate(Scanner& text) {
    for (const std::string_view separator : {"-", "/", "."}) {
        Scanner trial = text;
        const auto first = trial.number(4);
        const bool yearLeads = first > 31U;
        const auto second = first && trial.take(separator) ? trial.number(2) : std::nullopt;
        const auto third = second && trial.take(separator) ? trial.number(yearLeads ? 2 : 4) : std::nullopt;
        if (!third) {
            continue;
        }
        text = trial;
        const double usual =
            yearLeads ? secondsAtMidnight(*first, *second, *third) : secondsAtMidnight(*third, *second, *first);
        return Timestamp{usual, yearLeads || separator == "." ? usual : secondsAtMidnight(*third, *first, *second)};
    }
    return takeSpeltDate(text);
}

std::optional<double> takeTimeOfDay(Scanner& text) {
    auto hours = text.number(2);
    const auto minutes = hours && text.take(":") ? text.number(2) : std::nullopt;
    if (!minutes) {
        return std::nullopt;
    }
    if (text.take(".")) {
        return *hours * 60 + *minutes + text.fraction();  // A spreadsheet's mm:ss.0
    }
    double seconds = text.take(":") ? text.number(2).value_or(0) : 0;
    seconds += text.take(".") || text.take(",") ? text.fraction() : 0;
    text.take(" ");
    const bool isAfternoon = text.take("PM") || text.take("pm");
    if (isAfternoon || text.take("AM") || text.take("am")) {
        hours = *hours % 12 + (isAfternoon ? 12 : 0);
    }
    if (const bool isEast = text.take("+"); isEast || text.take("-")) {
        const double zoneHours = text.number(2).value_or(0);
        text.take(":");
        seconds += (isEast ? -60 : 60) * (zoneHours * 60 + text.number(2).value_or(0));
    } else if (!text.take("Z")) {
        text.take("UTC");
    }
    return (*hours * 60 + *minutes) * 60 + seconds;
}

}  // namespace

std::optional<Timestamp> parseTimestamp(std::string_view cell) {
    Scanner text(cell);
    const std::optional<Timestamp> date = takeDate(text);
    const bool hasTime = !date || text.take("T") || text.take(" ") || text.take(", ");
    const std::optional<double> time = hasTime ? takeTimeOfDay(text) : 0.0;
    const Timestamp midnight = date.value_or(Timestamp{});
    if (!time || !text.atEnd() || (std::isnan(midnight.dayFirst) && std::isnan(midnight.monthFirst))) {
        return std::nullopt;
    }
    return Timestamp{midnight.dayFirst + *time, midnight.monthFirst + *time};
}

}  // namespace softsensor
