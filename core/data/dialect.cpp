#include "data/dialect.h"

#include <algorithm>

#include "data/text.h"
#include "data/timestamp.h"

namespace softsensor {
namespace {

constexpr std::size_t kSampleRecords = 300;
constexpr std::size_t kSampleBytes = 4 << 20;

struct Trial {
    double valueShare = 0;  // Of the characters in cells, those in numbers and times.
    bool splitsRows = false;
};

Trial tryDelimiter(std::string_view text, Delimiter delimiter, std::size_t skippedLines) {
    std::vector<Record> records = firstRecords(text, delimiter, skippedLines);
    const auto hasDigit = [](const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; };
    std::erase_if(records, [&](const Record& record) { return std::ranges::none_of(record.cells, hasDigit); });
    // Without the start, where titles and headers are.
    const auto body = std::span(records).subspan(records.size() / 3);
    std::size_t valueLetters = 0;
    std::size_t letters = 1;
    std::size_t splitRecords = 0;
    for (const Record& record : body) {
        splitRecords += record.cells.size() > 1 ? 1 : 0;
        for (const std::string& cell : record.cells) {
            letters += cell.size();
            valueLetters +=
                isNumberInEitherStyle(cell) || parseTimestamp(cell) || meansMissing(cell, {}) ? cell.size() : 0;
        }
    }
    return {.valueShare = static_cast<double>(valueLetters + 1) / static_cast<double>(letters),
            .splitsRows = 2 * splitRecords > body.size()};
}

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
        const bool counts = delimiter != Delimiter::Spaces || best == Delimiter::Comma || trial.valueShare == 1;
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
    int pointVotes = 0;
    int commaVotes = 0;
    std::optional<Record> ambiguous;
    const bool hasComma = text.find(',') != std::string_view::npos;
    if (!hasComma || (delimiter == Delimiter::Comma && text.find('"') == std::string_view::npos)) {
        return DecimalMark::Point;
    }
    forEachRecord(text, delimiter, skippedLines, [&](const RecordView& record) {
        for (const std::string_view cell : record.cells) {
            const bool withPoint = parseNumber(cell, DecimalMark::Point).has_value();
            const bool withComma = parseNumber(cell, DecimalMark::Comma).has_value();
            pointVotes += withPoint && !withComma ? 1 : 0;
            commaVotes += withComma && !withPoint ? 1 : 0;
            if (withPoint && withComma && !ambiguous && cell.find(',') != std::string_view::npos) {
                ambiguous = Record{record.line, {std::string(cell)}};
            }
        }
        return std::abs(pointVotes - commaVotes) < kDecisiveLead;
    });
    if (ambiguous && pointVotes == commaVotes) {
        return failAt(
            {file, ambiguous->line},
            "the comma in " + inQuotes(ambiguous->cells.front()) + " may be a decimal mark or a thousands separator",
            "Set the decimal mark (--decimal comma or --decimal point).");
    }
    return commaVotes > pointVotes ? DecimalMark::Comma : DecimalMark::Point;
}

}  // namespace softsensor
