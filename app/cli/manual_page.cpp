#include "cli/manual_page.h"

#include <regex>

#include <fmt/format.h>

#include "base/version.h"

namespace softsensor::cli {
namespace {

/// Hyphens can then be pasted, and a long list of values can wrap.
std::string roff(const std::string& text) {
    return "\\&" + std::regex_replace(std::regex_replace(text, std::regex("-"), "\\-"), std::regex("\\|"), "|\\:");
}

std::string entryOf(const CLI::Option& option) {
    return fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(option.get_name(option.get_positional(), true)),
                       roff(option.get_type_size() > 0 ? option.get_type_name() : ""), roff(option.get_description()));
}

}  // namespace

std::string manualPage(const CLI::App& app) {
    std::string page = fmt::format(R"(.TH SOFTSENSOR 1 "" "SoftSensor Studio {}"
.ad l
.SH NAME
softsensor \- from a sensor CSV to a verified bitstream and a report
.SH SYNOPSIS
\fBsoftsensor\fR \fICOMMAND\fR [\fIOPTION\fR]... [\fIARGUMENT\fR]...
.SH DESCRIPTION
Trains quantised neural networks as soft sensors, and turns them into VHDL, bitstreams and C.
Every command takes \fB\-\-json\fR, which prints its result as one JSON object, and \fB\-v\fR, which shows the tools' logs.
.SH COMMANDS
)",
                                   programVersion());
    for (const CLI::App* const command : app.get_subcommands({})) {
        page += fmt::format(".SS {}\n{}.\n", roff(command->get_name()), roff(command->get_description()));
        for (const CLI::Option* const option : command->get_options()) {
            const bool isCommon =
                option->check_lname("help") || option->check_lname("json") || option->check_lname("verbose");
            page += isCommon ? "" : entryOf(*option);
        }
    }
    return page + R"(.SH EXIT STATUS
0 when done, 1 on a failure, and 2 on wrong usage.
.SH FILES
.TP
.I ~/.config/softsensor/settings.yaml
The paths of tools that are not on PATH.
.SH SEE ALSO
.BR softsensor\-studio (1),
.I /usr/share/doc/softsensor\-studio/docs/
)";
}

}  // namespace softsensor::cli
