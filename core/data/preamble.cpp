#include "data/preamble.h"

#include <algorithm>
#include <map>
#include <regex>

#include <fmt/core.h>

#include "data/timestamp.h"

namespace softsensor {
namespace {

/// What the rows of data look like, judged by the later half of the sample.
class Body {
public:
    Body(std::span<const Record> records, const ReadOptions& options) : options_(options) {
        std::map<std::size_t, std::size_t> recordsByWidth;
        for (const Record& record : records.subspan(records.size() / 2)) {
            if (std::ranges::none_of(record.cells, isValue)) {
                continue;
            }
            ++recordsByWidth[record.cells.size()];
            valueLead_.resize(std::max(valueLead_.size(), record.cells.size()));
            for (std::size_t column = 0; column < record.cells.size(); ++column) {
                valueLead_[column] += vote(record.cells[column]);
            }
        }
        for (std::size_t most = 0; const auto& [width, count] : recordsByWidth) {
            if (count >= most) {
                most = count;
                usualWidth_ = width;
            }
        }
    }

    std::size_t usualWidth() const { return usualWidth_; }
    std::size_t greatestWidth() const { return valueLead_.size(); }

    /// Whether the record has more values than words where the body has values.
    bool includes(const Record& record) const {
        int lead = 0;
        for (std::size_t column = 0; column < std::min(record.cells.size(), valueLead_.size()); ++column) {
            lead += valueLead_[column] > 0 ? vote(record.cells[column]) : 0;
        }
        const bool isBlank = std::ranges::all_of(record.cells, [this](const std::string& cell) {
            return vote(cell) == 0 && !cell.starts_with('-');  // Dashes stand for "no unit".
        });
        return lead > 0 || isBlank;
    }

    bool spans(const Record& record) const { return record.cells.size() >= usualWidth_; }

private:
    static bool isValue(const std::string& cell) { return isNumberInEitherStyle(cell) || parseTimestamp(cell); }
    int vote(const std::string& cell) const {
        if (isValue(cell)) {
            return 1;
        }
        return meansMissing(cell, options_.missingValues) ? 0 : -1;
    }

    const ReadOptions& options_;
    std::vector<int> valueLead_;
    std::size_t usualWidth_ = 0;
};

bool looksLikeUnits(const Record& record) {
    static const std::regex kUnit(
        R"(|-+|1|[\[(].*[\])]|[^ ]{0,6}(%|°|/|²|³|\^)[^ ]{0,6}|(m|c|k|M|G|h|n|u|µ)?(m|g|s|A|V|W|N|J|l|L|Pa|bar|Hz|Wh|Nm))"
        R"(|K|C|F|deg ?[CF]?|rpm|pp[mb]|psi|min|sec|h|pH|dB|gpm|lpm|units?)");
    const auto units = std::ranges::count_if(
        record.cells, [](const std::string& cell) { return cell.size() < 40 && std::regex_match(cell, kUnit); });
    return 2 * static_cast<std::size_t>(units) > record.cells.size();
}

/// A data frame that was saved without names has the header 0, 1, 2 and so on.
bool numbersItsColumns(std::span<const Record> records) {
    const auto hasFraction = [](const std::string& cell) { return cell.find_first_of(".,") != std::string::npos; };
    const std::vector<std::string>& cells = records.front().cells;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index] != std::to_string(index)) {
            return false;
        }
    }
    return cells.size() > 2 && records.size() > 1 && std::ranges::all_of(records[1].cells, hasFraction);
}

/// The index of the first record of data. Lines of settings, such as "Rate;10", may hold numbers too, so the data
/// starts after the last line of words above the first full row of values.
std::size_t findDataStart(std::span<const Record> records, const Body& body) {
    auto start = std::ranges::find_if(
        records, [&](const Record& record) { return body.includes(record) && body.spans(record); });
    while (start != records.begin() && body.includes(*std::prev(start))) {
        --start;
    }
    return start - records.begin();
}

std::optional<std::size_t> findHeader(std::span<const Record> above, const Body& body) {
    const auto last =
        std::find_if(above.rbegin(), above.rend(), [&](const Record& record) { return body.spans(record); });
    if (last == above.rend()) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(above.rend() - last) - 1;
    const bool followsNames = index > 0 && body.spans(above[index - 1]) && looksLikeUnits(above[index]);
    return followsNames ? index - 1 : index;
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
        header = options.skipLines ? 0 : findHeader(records.first(start), body);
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
