#include "data/preamble.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include <fmt/core.h>

#include "data/timestamp.h"

namespace softsensor {
namespace {

bool isValue(const std::string& cell) {
    return isNumberInEitherStyle(cell) || parseTimestamp(cell);
}

/// What the rows of data look like, judged by the later half of the records that hold values.
class Body {
public:
    struct Tally {
        int values = 0;
        int words = 0;
    };

    Body(std::span<const Record> records, const ReadOptions& options) : options_(options) {
        std::vector<const Record*> rows;
        for (const Record& record : records) {
            if (std::ranges::any_of(record.cells, isValue)) {
                rows.push_back(&record);
            }
        }
        std::map<std::size_t, std::size_t> rowsByWidth;
        for (const Record* const row : std::span(rows).subspan(rows.size() / 2)) {
            ++rowsByWidth[row->cells.size()];
            columns_.resize(std::max(columns_.size(), row->cells.size()));
            for (std::size_t column = 0; column < row->cells.size(); ++column) {
                count(row->cells[column], columns_[column]);
            }
        }
        for (std::size_t most = 0; const auto& [width, rowCount] : rowsByWidth) {
            if (rowCount >= most) {
                most = rowCount;
                usualWidth_ = width;
            }
        }
    }

    std::size_t usualWidth() const { return usualWidth_; }
    std::size_t greatestWidth() const { return columns_.size(); }
    bool spans(const Record& record) const { return record.cells.size() >= usualWidth_; }

    /// What the record has in the columns where the body has values.
    Tally tally(const Record& record) const {
        Tally found;
        for (std::size_t column = 0; column < std::min(record.cells.size(), columns_.size()); ++column) {
            if (columns_[column].values > columns_[column].words) {
                count(record.cells[column], found);
            }
        }
        return found;
    }

private:
    void count(const std::string& cell, Tally& tally) const {
        if (isValue(cell)) {
            ++tally.values;
        } else if (!meansMissing(cell, options_.missingValues)) {
            ++tally.words;
        }
    }

    const ReadOptions& options_;
    std::vector<Tally> columns_;
    std::size_t usualWidth_ = 0;
};

bool looksLikeUnits(const Record& record) {
    static const std::regex kUnit(
        R"(|-+|1|[\[(].*[\])]|[^ ]{0,6}(%|°|/|²|³|\^)[^ ]{0,6}|(m|c|k|M|G|h|n|u|µ)?(m|g|s|A|V|W|N|J|l|L|S|Pa|bar|Hz|Wh|Nm|VA|Ohm|mol))"
        R"(|K|C|F|deg ?[CF]?|rpm|pp[mb]|psi|min|sec|h|pH|dB|gpm|lpm|units?)"
        R"(|(mm|cm|m|in)(H2O|Hg|WC)|Torr|atm|bar[ag]|psi[ag]|NTU|FNU|lu?x|ft|in|lbs?|gal|cfm|cP|Volts?|Amps?|Deg ?[CF])");
    const auto units = std::ranges::count_if(
        record.cells, [](const std::string& cell) { return cell.size() < 40 && std::regex_match(cell, kUnit); });
    return 2 * static_cast<std::size_t>(units) > record.cells.size();
}

/// A data frame that was saved without names has the header 0, 1, 2 and so on.
bool numbersItsColumns(std::span<const Record> records) {
    const auto hasFraction = [](const std::string& cell) { return cell.find_first_of(".,") != std::string::npos; };
    const std::size_t indexColumns = records.front().cells.front().empty() ? 1 : 0;
    const auto cells = std::span(records.front().cells).subspan(indexColumns);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index] != std::to_string(index)) {
            return false;
        }
    }
    return records.size() > 1 &&
           (indexColumns > 0 || (cells.size() > 2 && std::ranges::all_of(records[1].cells, hasFraction)));
}

bool namesEachColumnOnce(const Record& record) {
    const std::set<std::string> names(record.cells.begin(), record.cells.end());
    return names.size() == record.cells.size() && !names.contains("");
}

/// The index of the first record of data. Above the first sound row, a row with a faulty cell must not be taken for
/// names, and a line of settings, such as "Rate;10", must not be taken for data.
std::size_t findDataStart(std::span<const Record> records, const Body& body) {
    auto start = std::ranges::find_if(records, [&](const Record& record) {
        const Body::Tally tally = body.tally(record);
        return tally.values > 0 && tally.words == 0 && body.spans(record);
    });
    const auto hasNamesAbove = [&](auto position) {
        return std::any_of(records.begin(), position,
                           [&](const Record& record) { return body.spans(record) && body.tally(record).values == 0; });
    };
    for (; start != records.begin(); --start) {
        const Record& above = *std::prev(start);
        const Body::Tally tally = body.tally(above);
        const bool isFaultyRow =
            tally.values > 0 && body.spans(above) && (tally.values >= tally.words || hasNamesAbove(std::prev(start)));
        const bool saysNoUnits = tally.values == 0 && !above.cells.empty() && above.cells.back().starts_with('-');
        if ((tally.words > 0 && !isFaultyRow) || saysNoUnits) {
            break;
        }
    }
    return start - records.begin();
}

/// The last full line of words, unless it gives units or the like for a line of names above it.
Result<std::optional<std::size_t>> findHeader(const std::string& file, std::span<const Record> above,
                                              const Body& body) {
    const auto last =
        std::find_if(above.rbegin(), above.rend(), [&](const Record& record) { return body.spans(record); });
    if (last == above.rend()) {
        return std::nullopt;
    }
    auto index = static_cast<std::size_t>(above.rend() - last) - 1;
    for (; index > 0; --index) {
        const Record& upper = above[index - 1];
        const Record& lower = above[index];
        if (!body.spans(upper) || body.tally(upper).values > 0) {
            break;
        }
        const bool upperNames = namesEachColumnOnce(upper) && upper.cells.size() == lower.cells.size();
        if (looksLikeUnits(lower) || (upperNames && !namesEachColumnOnce(lower))) {
            continue;
        }
        // In a table of two columns, the upper line is more likely a setting and its value.
        if (upperNames && upper.cells.size() > 2) {
            return failAt(
                {file, upper.line}, fmt::format("this line and line {} could both name the columns", lower.line),
                fmt::format("Set the lines above the header (--skip-lines {} or {}).", upper.line - 1, lower.line - 1));
        }
        break;
    }
    return index;
}

}  // namespace

Result<Preamble> findPreamble(const std::string& file, std::span<const Record> records, const ReadOptions& options) {
    const Body body(records, options);
    std::size_t start = findDataStart(records, body);
    if (body.usualWidth() == 0 || start == records.size()) {
        return failAt({file}, records.empty() ? "the file is empty" : "no rows of numbers were found",
                      "Give a text table with a column per sensor and a row per sample.");
    }
    if (start == 0 && options.hasHeader.value_or(numbersItsColumns(records))) {
        start = 1;
    }
    std::optional<std::size_t> header;
    if (start > 0 && options.hasHeader.value_or(true)) {
        header = options.skipLines ? 0 : TRY(findHeader(file, records.first(start), body));
    }
    if (start > 0 && !header && options.hasHeader != false && records[start - 1].cells.size() > 1) {
        return failAt(
            {file, records[start - 1].line},
            fmt::format("this line has {} names, but the rows have {} cells", records[start - 1].cells.size(),
                        body.usualWidth()),
            "Name every column, quote names that hold the delimiter, or say that there is no header (--header no).");
    }
    Preamble preamble{
        .firstDataLine = start < records.size() ? records[start].line : records.back().line + 1,
        .width = header ? std::max(records[*header].cells.size(), body.usualWidth()) : body.greatestWidth()};
    for (std::size_t index = 0; index < start; ++index) {
        if (index == header) {
            preamble.header = records[index];
        } else if (header && index == *header + 1 && (looksLikeUnits(records[index]) || body.spans(records[index]))) {
            preamble.units = records[index];
        } else {
            preamble.skippedLines.push_back(static_cast<std::uint32_t>(records[index].line));
        }
    }
    return preamble;
}

}  // namespace softsensor
