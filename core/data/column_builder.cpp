#include "data/column_builder.h"

#include <algorithm>
#include <cmath>
#include <regex>

#include <fmt/core.h>

#include "base/text.h"
#include "data/timeline.h"
#include "data/timestamp.h"

namespace softsensor {
namespace {

constexpr std::size_t kPreviewRows = 100;
constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A column of plain numbers that is called "time" or the like, and runs one way. It may start again now and then,
/// unless its name says more, as "time since cleaning" does.
bool countsTime(const Column& column) {
    constexpr std::size_t kStepsPerReset = 20;
    const std::string key = matchingKey(column.name);
    const auto begins = [&](std::string_view word) { return key.starts_with(word); };
    if (std::ranges::none_of(std::array{"time", "date", "elapsed", "zeit", "tiempo"}, begins) && column.name != "t") {
        return false;
    }
    const auto [rises, falls] = countSteps(column.values);
    const bool mayReset =
        key.size() < 30 && std::regex_match(key, std::regex(R"((t|time(stamp)?|elapsed|zeit|tiempo)([_(\[/].{1,4})?)"));
    return rises != falls && std::min(rises, falls) <= (mayReset ? (rises + falls) / kStepsPerReset : 0);
}

/// Small whole numbers among many words are labels, such as a mode or a grade, not readings with faults.
bool holdsLabels(const Column& column, std::size_t wordCount) {
    const auto isLabel = [](double value) {
        return std::isnan(value) || (value >= 0 && value < 10 && value == std::floor(value));
    };
    return 10 * wordCount >= column.values.size() && wordCount > 10 && std::ranges::all_of(column.values, isLabel);
}

/// The sum of the steps between the times, or infinity if fewer than `count` of them are real.
double distanceCovered(std::span<const double> times, std::size_t count) {
    double distance = 0;
    std::optional<double> previous;
    for (const double time : times) {
        if (!std::isnan(time)) {
            distance += std::abs(time - previous.value_or(time));
            previous = time;
            --count;
        }
    }
    return count == 0 ? distance : HUGE_VAL;
}

}  // namespace

ColumnBuilder::ColumnBuilder(std::string name, std::string unit, const ReadOptions& options)
    : column_{.name = std::move(name), .unit = std::move(unit)}, options_(&options) {
    for (const std::string& code : options.missingValues) {
        const auto asInFile = parseNumber(code, *options.decimal);
        if (const auto number = asInFile ? asInFile : parseNumber(code, DecimalMark::Point)) {
            missingNumbers_.push_back(*number);
        }
    }
}

void ColumnBuilder::note(ColumnKind kind, std::string_view cell, std::size_t line) {
    if (Sighting& sighting = sightings_[static_cast<std::size_t>(kind)]; sighting.count++ == 0) {
        sighting.firstLine = line;
        sighting.firstCell = cell;
    }
}

void ColumnBuilder::add(std::string_view cell, std::size_t line) {
    if (column_.firstCells.size() < kPreviewRows) {
        column_.firstCells.emplace_back(cell);
    }
    const std::optional<double> number = parseNumber(cell, *options_->decimal);
    double value = kMissing;
    if (number ? std::ranges::count(missingNumbers_, *number) > 0 : meansMissing(cell, options_->missingValues)) {
        ++column_.missing;
    } else if (number && std::abs(*number) <= kMaxMagnitude) {
        value = *number;
        note(ColumnKind::Number, cell, line);
    } else if (const std::optional<Timestamp> time = parseTimestamp(cell)) {
        value = time->dayFirst;
        monthFirst_.resize(column_.values.size(), kMissing);
        monthFirst_.push_back(time->monthFirst);
        note(ColumnKind::Time, cell, line);
    } else {
        note(ColumnKind::Text, cell, line);
    }
    column_.values.push_back(value);
}

void ColumnBuilder::noteGrouping(std::vector<std::string>& notes) const {
    const char separator = options_->decimal == DecimalMark::Point ? ',' : '.';
    for (std::size_t row = 0; row < column_.firstCells.size(); ++row) {
        if (const std::string& cell = column_.firstCells[row];
            cell.find(separator) != std::string::npos && !std::isnan(column_.values[row])) {
            notes.push_back(fmt::format("In column {}, {} is read as {}.", inQuotes(column_.name), inQuotes(cell),
                                        column_.values[row]));
            return;
        }
    }
}

void ColumnBuilder::settleDateOrder(std::vector<std::string>& notes) {
    // Times only serve to find gaps, so the reading that makes the record the most continuous is the safe one.
    const std::size_t count = sightings_[static_cast<std::size_t>(ColumnKind::Time)].count;
    monthFirst_.resize(column_.values.size(), kMissing);
    const double dayFirst = distanceCovered(column_.values, count);
    const double monthFirst = distanceCovered(monthFirst_, count);
    if (monthFirst < dayFirst) {
        column_.values = std::move(monthFirst_);
    }
    if (monthFirst != dayFirst) {
        notes.push_back(fmt::format("The dates in column {} are read with the {} first.", inQuotes(column_.name),
                                    monthFirst < dayFirst ? "month" : "day"));
    }
}

Result<Column> ColumnBuilder::finish(const std::string& file, std::vector<std::string>& notes) && {
    const auto& [numbers, times, words] = sightings_;
    const auto headerHint = [this](const Sighting& odd) {
        const bool isFirstLine = options_->hasHeader == false && odd.firstLine == options_->skipLines.value_or(0) + 1;
        return isFirstLine ? " If this line names the columns, say so (--header yes)." : "";
    };
    if (numbers.count > 0 && numbers.count >= times.count + words.count && !holdsLabels(column_, words.count)) {
        const Sighting& odd = words.count > 0 ? words : times;
        if (odd.count > 0) {
            return failAt(
                {file, odd.firstLine},
                fmt::format("column {} holds {}, which is not a usable number", inQuotes(column_.name),
                            inQuotes(odd.firstCell)),
                std::string("Correct the cell, or declare its text as a missing value (--missing).") + headerHint(odd));
        }
        column_.kind = countsTime(column_) ? ColumnKind::Time : ColumnKind::Number;
        noteGrouping(notes);
    } else if (times.count > words.count) {
        column_.kind = ColumnKind::Time;
        if (numbers.count + words.count > 0) {
            const Sighting& odd = words.count > 0 ? words : numbers;
            return failAt({file, odd.firstLine},
                          fmt::format("column {} holds {}, which is not a date or a time", inQuotes(column_.name),
                                      inQuotes(odd.firstCell)),
                          std::string("Correct the cell, or remove the line if it is not a sample.") + headerHint(odd));
        }
        settleDateOrder(notes);
    } else {
        column_.kind = ColumnKind::Text;
        column_.values = {};
        notes.push_back(
            words.count == 0
                ? fmt::format("Column {} is empty.", inQuotes(column_.name))
                : fmt::format("Column {} holds text, such as {} on line {}, so it cannot be an input or a target.",
                              inQuotes(column_.name), inQuotes(words.firstCell), words.firstLine));
    }
    return std::move(column_);
}

}  // namespace softsensor
