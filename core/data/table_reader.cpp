#include "data/table_reader.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/sha256.h"
#include "base/text.h"
#include "data/column_feeder.h"
#include "data/preamble.h"
#include "data/timeline.h"
#include "data/timestamp.h"

namespace softsensor {
namespace {

std::string cellOf(const std::optional<Record>& record, std::size_t column) {
    return record && column < record->cells.size() ? printable(record->cells[column]) : "";
}

std::vector<ColumnBuilder> makeBuilders(const Preamble& preamble, Table& table) {
    std::vector<ColumnBuilder> builders;
    std::set<std::string> taken;
    for (std::size_t column = 0; column < preamble.width; ++column) {
        std::string name = cellOf(preamble.header, column);
        name = name.empty() ? fmt::format("Column {}", column + 1) : name;
        while (!taken.insert(name).second) {
            name += fmt::format(" ({})", column + 1);
            table.notes.push_back(
                fmt::format("Column {} repeats a name, so it is called {}.", column + 1, inQuotes(name)));
        }
        std::string unit = cellOf(preamble.units, column);
        if (unit.size() > 1 && (unit.front() == '[' || unit.front() == '(') &&
            (unit.back() == ']' || unit.back() == ')')) {
            unit = unit.substr(1, unit.size() - 2);
        }
        builders.emplace_back(std::move(name), unit == "-" ? "" : std::move(unit), table.readAs);
    }
    return builders;
}

/// NumPy writes its header as a comment.
void uncommentHeader(std::span<Record> records, Delimiter delimiter) {
    for (Record& record : records) {
        if (record.cells.size() > 1 && record.cells.front() == "#" && delimiter == Delimiter::Spaces) {
            record.cells.erase(record.cells.begin());
        } else if (!record.cells.empty() && record.cells.front().starts_with("# ")) {
            record.cells.front().erase(0, 2);
        } else {
            return;
        }
    }
}

bool isSummary(std::string_view firstCell) {
    constexpr std::array kWords{"total", "totals", "sum", "average", "mean", "summe", "gesamt", "mittelwert"};
    const bool mayBeOne = firstCell.size() < 12 && !firstCell.empty() && firstCell.front() >= 'A';
    return mayBeOne && std::ranges::count(kWords, matchingKey(firstCell.substr(0, firstCell.find(':')))) > 0;
}

bool isText(std::string_view cell, const ReadOptions& options) {
    return !isNumberInEitherStyle(cell) && !parseTimestamp(cell) && !meansMissing(cell, options.missingValues);
}

/// A comment, a lone line of text or a repeated header.
bool isRemark(const RecordView& record, const Preamble& preamble, const ReadOptions& options) {
    const std::string_view first = record.cells.front();
    if (first.starts_with("# ") || first == "#") {
        return true;
    }
    for (const auto* const repeated : {&preamble.header, &preamble.units}) {
        if (*repeated && std::ranges::equal(record.cells, (*repeated)->cells)) {
            return true;
        }
    }
    return record.cells.size() == 1 && preamble.width > 1 && isText(first, options);
}

Result<void> checkRow(const RecordView& record, const Preamble& preamble, const Table& table) {
    // Between spaces, there is no telling which cell a short row lacks.
    const bool mayBeShort = table.readAs.delimiter != Delimiter::Spaces;
    if (record.cells.size() > preamble.width || (record.cells.size() < preamble.width && !mayBeShort)) {
        return failAt(
            {table.file, record.line},
            fmt::format("this row has {} cells, but the table has {} columns", record.cells.size(), preamble.width),
            "Correct the row, or set the delimiter (--delimiter).");
    }
    if (table.rowCount() == kMaxRows) {
        return failAt({table.file, record.line}, fmt::format("the file has more than {} rows", kMaxRows),
                      "Use a part of it.");
    }
    return {};
}

/// Sorts records into rows and remarks. "Average" may start a footer, or be a grade in a column of text, so such
/// records wait for the next one.
class RowReader {
public:
    RowReader(const Preamble& preamble, std::span<ColumnBuilder> builders, Table& table)
        : preamble_(preamble), table_(table), feeder_(builders), remarks_(preamble.skippedLines) {}

    Result<void> take(const RecordView& record) {
        if (record.hasOpenQuote) {
            return failAt({table_.file, record.line}, "a quote opens here and is never closed", "Close or remove it.");
        }
        const std::string_view first = record.cells.front();
        if (isRemark(record, preamble_, table_.readAs)) {
            remarks_.push_back(static_cast<std::uint32_t>(record.line));
            return settleSummaries(/*areRows=*/false);
        }
        if (isSummary(first) && !labels_.contains(first)) {
            summaries_.push_back({record.line, {record.cells.begin(), record.cells.end()}});
            return {};
        }
        if (!summaries_.empty()) {
            TRY(settleSummaries(isText(first, table_.readAs)));
        }
        return add(record);
    }

    void finish() {
        static_cast<void>(settleSummaries(/*areRows=*/false));
        feeder_.finish();
        std::ranges::sort(remarks_);
        if (!remarks_.empty()) {
            table_.notes.push_back(fmt::format("Skipped as titles or remarks: {}.", describeLines(remarks_)));
        }
    }

private:
    Result<void> add(const RecordView& record) {
        TRY(checkRow(record, preamble_, table_));
        table_.lines.push_back(static_cast<std::uint32_t>(record.line));
        feeder_.add(record.cells, record.line);
        return {};
    }

    Result<void> settleSummaries(bool areRows) {
        for (const Record& summary : std::exchange(summaries_, {})) {
            if (areRows) {
                labels_.insert(summary.cells.front());
                TRY(add({summary.line, std::vector<std::string_view>(summary.cells.begin(), summary.cells.end())}));
            } else {
                remarks_.push_back(static_cast<std::uint32_t>(summary.line));
            }
        }
        return {};
    }

    const Preamble& preamble_;
    Table& table_;
    ColumnFeeder feeder_;
    std::vector<std::uint32_t> remarks_;
    std::vector<Record> summaries_;
    std::set<std::string, std::less<>> labels_;  // Summaries' words that have turned out to be data.
};

Result<void> readRows(std::string_view text, const Preamble& preamble, std::span<ColumnBuilder> builders,
                      Table& table) {
    Result<void> outcome;
    RowReader reader(preamble, builders, table);
    forEachRecord(text, *table.readAs.delimiter, preamble.firstDataLine - 1,
                  [&](const RecordView& record) { return (outcome = reader.take(record)).has_value(); });
    reader.finish();
    return outcome;
}

}  // namespace

Result<Table> parseTable(const std::string& file, std::string_view text, ReadOptions options) {
    const std::size_t skipped = options.skipLines.value_or(0);
    if (!options.delimiter) {
        options.delimiter = guessDelimiter(text, skipped);
    }
    if (!options.decimal) {
        options.decimal = TRY(guessDecimalMark(file, text, *options.delimiter, skipped));
    }
    std::vector<Record> records = firstRecords(text, *options.delimiter, skipped);
    uncommentHeader(records, *options.delimiter);
    const Preamble preamble = TRY(findPreamble(file, records, options));
    if (preamble.width > kMaxColumns) {
        return failAt({file}, fmt::format("the file has more than {} columns", kMaxColumns),
                      "Keep only those that you need.");
    }
    options.hasHeader = preamble.header.has_value();
    options.skipLines = (preamble.header ? preamble.header->line : preamble.firstDataLine) - 1;

    Table table{.file = file, .readAs = std::move(options)};
    std::future<std::string> hash = std::async(std::launch::async, sha256, text);
    if (preamble.units) {
        table.notes.push_back(fmt::format("Line {} is read as the columns' units.", preamble.units->line));
    }
    std::vector<ColumnBuilder> builders = makeBuilders(preamble, table);
    TRY(readRows(text, preamble, builders, table));
    for (ColumnBuilder& builder : builders) {
        table.columns.push_back(TRY(std::move(builder).finish(file, table.notes)));
    }
    markSerialDates(table);
    if (std::ranges::count(table.columns, ColumnKind::Number, &Column::kind) == 0) {
        return failAt({file}, "no column holds numbers",
                      "Check the delimiter (--delimiter) and the decimal mark (--decimal).");
    }
    table.sha256 = hash.get();
    return table;
}

Result<Table> readTable(const std::filesystem::path& path, const ReadOptions& options) {
    const std::string text = TRY(readTextFile(path, options.encoding));
    return parseTable(path, text, options);
}

}  // namespace softsensor
