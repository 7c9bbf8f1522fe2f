#include "data/text.h"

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

Result<std::string> readTextFile(const std::filesystem::path& path, const std::string& encoding) {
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
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\u00A0"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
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

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length < text.size() && (text[length] & 0xC0) == 0x80) {
        ++length;  // Never cut a character in two.
    }
    return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "…" : "");
}

}  // namespace softsensor
