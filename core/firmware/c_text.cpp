#include "firmware/c_text.h"

namespace softsensor {

std::string cString(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // Two question marks may start a trigraph.
        const bool isPlain = byte >= ' ' && byte <= '~' && letter != '"' && letter != '\\' && letter != '?';
        literal += isPlain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::string cDouble(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string cItems(std::span<const std::string> items) {
    constexpr std::size_t kLineLength = 118;
    std::vector<std::string> lines;
    for (const std::string& item : items) {
        if (lines.empty() || lines.back().size() + item.size() > kLineLength) {
            lines.emplace_back("   ");
        }
        lines.back() += ' ' + item + ',';
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

FileSet renderFirmware(std::initializer_list<const char*> names, const TemplateValues& values) {
    FileSet files;
    for (const char* const name : names) {
        files[name] = renderTemplate(std::string("firmware/") + name, values);
    }
    return files;
}

}  // namespace softsensor
