#include "cli/console.h"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

namespace softsensor::cli {
namespace {

std::size_t letterCount(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Console::Console(bool asJson, bool verbose, std::stop_token stop)
    : asJson_(asJson), isTerminal_(isatty(STDERR_FILENO) != 0), job_{.stop = std::move(stop)} {
    job_.onProgress = [this](const Progress& progress) { showProgress(progress); };
    if (verbose) {
        job_.onLog = [this](std::string_view line) { note(line); };
    }
}

void Console::clearProgress() {
    if (isTerminal_) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void Console::showProgress(const Progress& progress) {
    using namespace std::chrono_literals;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (progress.stage != stage_) {
        stage_ = progress.stage;
        stageStart_ = now;
    } else if (now - lastShown_ < (isTerminal_ ? 100ms : 10000ms)) {
        return;
    }
    lastShown_ = now;
    std::string line = progress.stage;
    if (const double done = progress.fraction.value_or(0); done > 0 && now - stageStart_ > 1s) {
        line += fmt::format(": {:.0f} %, about {:.0f} s left", 100 * done,
                            std::chrono::duration<double>(now - stageStart_).count() * (1 - done) / done);
    }
    clearProgress();
    fmt::print(stderr, "{}{}", line, isTerminal_ ? "" : "\n");
}

void Console::note(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    clearProgress();
    fmt::print(stderr, "{}\n", text);
}

void Console::notes(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        note("Note: " + text);
    }
}

void Console::say(std::string_view text) {
    clearProgress();
    if (!asJson_) {
        fmt::print("{}\n", text);
        std::fflush(stdout);
    }
}

void Console::show(const TextTable& table) {
    std::vector<TableRow> rows(1);
    for (const TableHeader& header : table.headers) {
        rows.front().cells.push_back({header.text});
    }
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < table.headers.size(); ++column) {
        std::size_t width = 0;
        bool isNumeric = false;
        for (const TableRow& row : rows) {
            width = std::max(width, letterCount(row.cells.at(column).text));
            isNumeric = isNumeric || row.cells[column].number;
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::string& text = rows[row].cells[column].text;
            const std::string padding(width - letterCount(text), ' ');
            lines[row].append(column > 0 ? "  " : "").append(isNumeric ? padding + text : text + padding);
        }
    }
    say(fmt::format("{}", fmt::join(lines, "\n")));
}

void Console::finish() {
    clearProgress();
    if (asJson_) {
        fmt::print("{}\n", json_.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
    }
}

}  // namespace softsensor::cli
