#include "base/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include "base/files.h"

namespace softsensor {
namespace {

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{4} << 30;

std::string shortened(std::string_view text, std::size_t length) {
    while (length < text.size() && (text[length] & 0xC0) == 0x80) {
        ++length;  // Never cut a character in two.
    }
    return std::string(text.substr(0, length)).append(length < text.size() ? "…" : "");
}

}  // namespace

Result<std::string> readTextFile(const std::filesystem::path& path, const std::string& encoding) {
    std::error_code unreadable;
    if (std::filesystem::file_size(path, unreadable) > kMaxFileBytes && !unreadable) {
        return failAt({path}, fmt::format("the file is larger than {} GiB", kMaxFileBytes >> 30), "Use a part of it.");
    }
    std::string bytes = TRY(readFile(path));
    const iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return failUsage(inQuotes(encoding) + " is not a known encoding", "Try utf-8, utf-16 or windows-1252.");
    }
    std::string text;
    text.reserve(bytes.size());
    char* unread = bytes.data();
    std::size_t unreadCount = bytes.size();
    do {
        std::array<char, 65536> buffer;
        char* end = buffer.data();
        std::size_t room = buffer.size();
        errno = 0;
        iconv(converter, &unread, &unreadCount, &end, &room);
        text.append(buffer.data(), end);
    } while (errno == E2BIG);
    iconv_close(converter);
    if (unreadCount > 0 || text.find('\0') != std::string::npos) {
        const auto read = std::string_view(text).substr(0, text.find('\0'));
        return failAt({path, std::max(std::ranges::count(read, '\n'), std::ranges::count(read, '\r')) + 1},
                      fmt::format("this is not {} text", encoding),
                      "Save it as CSV in UTF-8, or set its encoding (--encoding), such as windows-1252 or utf-16.");
    }
    if (text.starts_with("\uFEFF")) {
        text.erase(0, std::string_view("\uFEFF").size());
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    const auto isSpace = [](char letter) { return letter == ' ' || letter == '\t'; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(kNoBreakSpace))) {
        text.remove_prefix(isSpace(text.front()) ? 1 : kNoBreakSpace.size());
    }
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(kNoBreakSpace))) {
        text.remove_suffix(isSpace(text.back()) ? 1 : kNoBreakSpace.size());
    }
    return text;
}

std::string matchingKey(std::string_view name) {
    const std::string terminated(name);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), &std::free);
    std::string key = folded ? reinterpret_cast<const char*>(folded.get()) : terminated;
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r'; });
    return key;
}

std::string_view takeLine(std::string_view& text) {
    const auto* const end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

std::string printable(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &letter);
        text.append(length < 0 ? "\uFFFD" : letter < ' ' ? " " : bytes.substr(0, length));
        bytes.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
    }
    return text;
}

std::string firstLines(std::string_view text, std::size_t count) {
    std::string lines;
    for (; count > 0 && !text.empty(); --count) {
        lines.append(shortened(takeLine(text), 1000)).push_back('\n');
    }
    return lines;
}

std::string inQuotes(std::string_view text) {
    return fmt::format("'{}'", printable(shortened(text, 60)));
}

}  // namespace softsensor
