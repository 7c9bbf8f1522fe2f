#include "data/dialect.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "data/timestamp.h"

namespace softsensor {
namespace {

constexpr std::size_t kSampleRecords = 300;
constexpr std::size_t kSampleBytes = 4 << 20;

struct Trial {
    double valueShare = 0;  // Of the characters in cells, those in numbers and times.
    bool splitsRows = false;
    bool strandsCommas = false;  // A cell that is no value has a comma.
};

Trial tryDelimiter(std::string_view text, Delimiter delimiter, std::size_t skippedLines) {
    std::vector<Record> records = firstRecords(text, delimiter, skippedLines);
    // A header shows the delimiter even where the rows leave their last cells empty. Its spaces show nothing.
    const bool splitsFirstLine = delimiter != Delimiter::Spaces && !records.empty() && records.front().cells.size() > 1;
    const auto hasDigit = [](const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; };
    std::erase_if(records, [&](const Record& record) { return std::ranges::none_of(record.cells, hasDigit); });
    // Without the start, where titles and headers are.
    const auto body = std::span(records).subspan(records.size() / 3);
    std::size_t valueLetters = 0;
    std::size_t letters = 1;
    std::size_t splitRecords = 0;
    bool strandsCommas = false;
    for (const Record& record : body) {
        splitRecords += record.cells.size() > 1 ? 1 : 0;
        for (const std::string& cell : record.cells) {
            // In "1, 2" the comma is no decimal mark.
            const bool isValue =
                !cell.ends_with(',') && (isNumberInEitherStyle(cell) || parseTimestamp(cell) || meansMissing(cell, {}));
            letters += cell.size();
            valueLetters += isValue ? cell.size() : 0;
            strandsCommas = strandsCommas || (!isValue && cell.find(',') != std::string::npos);
        }
    }
    return {.valueShare = static_cast<double>(valueLetters + 1) / static_cast<double>(letters),
            .splitsRows = splitRecords > 0 || splitsFirstLine,
            .strandsCommas = strandsCommas};
}

/// What the numbers of a file say about its decimal mark.
class MarkEvidence {
public:
    void add(const RecordView& record) {
        columns_.resize(std::max(columns_.size(), record.cells.size()));
        for (std::size_t index = 0; index < record.cells.size(); ++index) {
            const std::string_view cell = record.cells[index];
            const std::optional<double> withPoint = parseNumber(cell, DecimalMark::Point);
            const std::optional<double> withComma = parseNumber(cell, DecimalMark::Comma);
            commaLead_ += (withComma ? 1 : 0) - (withPoint ? 1 : 0);
            if (!withPoint || !withComma || ambiguous_) {
                continue;
            }
            // 1.234 is a fraction, unless its column also has whole numbers such as 987.
            Column& column = columns_[index];
            column.hasHundreds |= withPoint == withComma && std::abs(*withPoint) >= 100 && std::abs(*withPoint) < 1000;
            if (withPoint != withComma) {
                column.twoWayCell = Record{record.line, {std::string(cell)}};
            }
            if (column.hasHundreds || std::abs(*withPoint) > std::abs(*withComma)) {
                ambiguous_ = column.twoWayCell;
            }
        }
    }

    /// How many more cells are numbers only with a decimal comma than only with a point.
    int commaLead() const { return commaLead_; }
    const std::optional<Record>& ambiguous() const { return ambiguous_; }

private:
    struct Column {
        bool hasHundreds = false;
        std::optional<Record> twoWayCell;
    };

    std::vector<Column> columns_;
    int commaLead_ = 0;
    std::optional<Record> ambiguous_;
};

}  // namespace

std::vector<Record> firstRecords(std::string_view text, Delimiter delimiter, std::size_t skippedLines) {
    std::vector<Record> records;
    forEachRecord(text.substr(0, kSampleBytes), delimiter, skippedLines, [&](const RecordView& record) {
        const auto cells = record.cells.first(std::min(record.cells.size(), kMaxColumns + 1));
        records.push_back({record.line, {cells.begin(), cells.end()}});
        return records.size() < kSampleRecords;
    });
    return records;
}

Delimiter guessDelimiter(std::string_view text, std::size_t skippedLines) {
    Delimiter best = Delimiter::Comma;
    double bestShare = -1;
    for (const Delimiter delimiter :
         {Delimiter::Tab, Delimiter::Semicolon, Delimiter::Bar, Delimiter::Comma, Delimiter::Spaces}) {
        const Trial trial = tryDelimiter(text, delimiter, skippedLines);
        // Spaces occur inside cells too. They outrank a comma, which may be a decimal mark, and otherwise must fit
        // fully.
        const bool counts = delimiter != Delimiter::Spaces || trial.valueShare == 1 ||
                            (best == Delimiter::Comma && !trial.strandsCommas);
        if (counts && trial.splitsRows && trial.valueShare > bestShare) {
            best = delimiter;
            bestShare = trial.valueShare;
        }
    }
    return best;
}

Result<DecimalMark> guessDecimalMark(const std::string& file, std::string_view text, Delimiter delimiter,
                                     std::size_t skippedLines) {
    constexpr int kDecisiveLead = 50;
    if (delimiter == Delimiter::Comma && text.find('"') == std::string_view::npos) {
        return DecimalMark::Point;
    }
    MarkEvidence evidence;
    forEachRecord(text, delimiter, skippedLines, [&](const RecordView& record) {
        evidence.add(record);
        return std::abs(evidence.commaLead()) < kDecisiveLead;
    });
    if (const auto& ambiguous = evidence.ambiguous(); ambiguous && evidence.commaLead() == 0) {
        const std::string& cell = ambiguous->cells.front();
        return failAt({file, ambiguous->line},
                      fmt::format("the {} in {} may be a decimal mark or a thousands separator",
                                  cell.find(',') != std::string::npos ? "comma" : "point", inQuotes(cell)),
                      "Set the decimal mark (--decimal comma or --decimal point).");
    }
    return evidence.commaLead() > 0 ? DecimalMark::Comma : DecimalMark::Point;
}

}  // namespace softsensor
