#pragma once

#include <map>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace softsensor {

/// Text, a number or a flag.
class TemplateValue {
public:
    template <typename T>
    TemplateValue(T value) : text_(fmt::format("{}", std::move(value))) {}
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

using TemplateValues = std::map<std::string, TemplateValue, std::less<>>;

/// Fills a file of hdl_templates/. `{{key}}` is replaced once, so a value is never read as a template.
/// `{{#flag}}...{{/flag}}` is kept if the flag is true, and `{{^flag}}...{{/flag}}` if it is false.
/// Unlike in Mustache, an unknown key throws: it is a defect in the template, and must not become empty VHDL.
std::string renderTemplate(const std::string& name, const TemplateValues& values = {});

/// A user's text as one line of printable ASCII, which no tool reads as anything but a comment.
std::string asComment(std::string_view text);

/// A user's text, to be shown as it is in a line or a table cell.
std::string asMarkdown(std::string_view text);

}  // namespace softsensor
