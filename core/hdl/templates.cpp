#include "hdl/templates.h"

#include <stdexcept>

#include "base/file_set.h"

namespace softsensor {

const FileSet& hdlTemplates();

namespace {

const std::string& lookUp(const TemplateValues& values, std::string_view key) {
    const auto found = values.find(key);
    if (found == values.end()) {
        throw std::logic_error(fmt::format("a template uses the unknown key '{}'", key));
    }
    return found->second.text();
}

bool isControl(unsigned char byte) {
    return byte < ' ' || byte == 0x7F;
}

}  // namespace

std::string renderTemplate(const std::string& name, const TemplateValues& values) {
    const std::string_view text = hdlTemplates().at(name);
    std::string result;
    int hiddenDepth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t open = std::min(text.find("{{", at), text.size());
        if (hiddenDepth == 0) {
            result.append(text.substr(at, open - at));
        }
        if (open == text.size()) {
            break;
        }
        const std::size_t close = text.find("}}", open);
        const std::string_view tag = text.substr(open + 2, close - open - 2);
        at = close + 2;
        if (tag.starts_with('#') || tag.starts_with('^')) {
            const bool hide = hiddenDepth > 0 || (lookUp(values, tag.substr(1)) == "true") != tag.starts_with('#');
            hiddenDepth += hide ? 1 : 0;
        } else if (tag.starts_with('/')) {
            hiddenDepth -= hiddenDepth > 0 ? 1 : 0;
        } else {
            result.append(hiddenDepth == 0 ? lookUp(values, tag) : "");
            continue;
        }
        const bool aloneOnItsLine = (open == 0 || text[open - 1] == '\n') && text.substr(at).starts_with('\n');
        at += aloneOnItsLine ? 1 : 0;
    }
    return result;
}

std::string asComment(std::string_view text) {
    constexpr std::size_t kMaxLength = 200;
    std::string line;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continuesACharacter = (byte & 0xC0) == 0x80;
        if (!continuesACharacter) {
            line += isControl(byte) ? ' ' : byte > 0x7F ? '?' : c;
        }
    }
    return line.substr(0, kMaxLength);
}

std::string asMarkdown(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (std::string_view("\\`*_[]<>|#!&~$").find(c) != std::string_view::npos) {
            line += '\\';
        }
        line += isControl(static_cast<unsigned char>(c)) ? ' ' : c;
    }
    return line;
}

}  // namespace softsensor
