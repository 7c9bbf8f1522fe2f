#include "data/records.h"

#include <algorithm>
#include <vector>

#include <csv.h>

#include "base/text.h"

namespace softsensor {
namespace {

/// Collects libcsv's cells into records. It is fed one line at a time, so that it knows their numbers.
class RecordCollector {
public:
    explicit RecordCollector(Delimiter delimiter) : splitsAtSpaces_(delimiter == Delimiter::Spaces) {
        csv_init(&parser_, CSV_REPALL_NL);
        csv_set_delim(&parser_, std::string_view("\t;|, ")[static_cast<std::size_t>(delimiter)]);
        csv_set_blk_size(&parser_, 1 << 20);
    }
    RecordCollector(const RecordCollector&) = delete;
    RecordCollector& operator=(const RecordCollector&) = delete;
    ~RecordCollector() { csv_free(&parser_); }

    /// Whether the record ended with this line. If not, a quoted cell goes on.
    bool feed(std::string_view line) {
        if (splitsAtSpaces_) {
            spaced_.assign(line);
            std::ranges::replace(spaced_, '\t', ' ');
            line = spaced_;
        }
        ended_ = false;
        for (const std::string_view piece : {line, std::string_view("\n")}) {
            csv_parse(&parser_, piece.data(), piece.size(), &onCell, &onEnd, this);
        }
        return ended_;
    }

    /// Valid until the next call of feed.
    std::span<const std::string_view> takeCells() {
        cells_.clear();
        std::size_t start = 0;
        for (const std::size_t end : ends_) {
            cells_.push_back(std::string_view(letters_).substr(start, end - start));
            start = end;
        }
        ends_.clear();
        while (!cells_.empty() && cells_.back().empty()) {
            cells_.pop_back();
        }
        return cells_;
    }

private:
    static void onCell(void* letters, std::size_t size, void* collector) {
        auto& self = *static_cast<RecordCollector*>(collector);
        if (self.ends_.empty()) {
            self.letters_.clear();
        }
        if (size > 0 || !self.splitsAtSpaces_) {
            self.letters_.append(trimmed({static_cast<const char*>(letters), size}));
            self.ends_.push_back(self.letters_.size());
        }
    }
    static void onEnd(int /*terminator*/, void* collector) { static_cast<RecordCollector*>(collector)->ended_ = true; }

    csv_parser parser_{};
    bool splitsAtSpaces_;
    bool ended_ = false;
    std::string spaced_;
    std::string letters_;
    std::vector<std::size_t> ends_;
    std::vector<std::string_view> cells_;
};

}  // namespace

void forEachRecord(std::string_view text, Delimiter delimiter, std::size_t skippedLines,
                   const std::function<bool(const RecordView&)>& visit) {
    RecordCollector collector(delimiter);
    std::size_t firstLine = skippedLines + 1;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = takeLine(text);
        if (number <= skippedLines) {
            continue;
        }
        if (collector.feed(line)) {
            const RecordView record{.line = std::exchange(firstLine, number + 1), .cells = collector.takeCells()};
            if (!record.cells.empty() && !visit(record)) {
                return;
            }
        } else if (text.empty()) {
            visit({.line = firstLine, .hasOpenQuote = true});
        }
    }
}

}  // namespace softsensor
