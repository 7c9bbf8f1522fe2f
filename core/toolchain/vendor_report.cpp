#include "toolchain/vendor_report.h"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "base/text.h"
#include "toolchain/tool_output.h"

namespace softsensor {
namespace {

using Label = std::pair<Resource, const char*>;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view unpadded(std::string_view text) {
    constexpr std::string_view kPadding = " \t\n:*";
    text.remove_prefix(std::min(text.find_first_not_of(kPadding), text.size()));
    return text.substr(0, text.find_last_not_of(kPadding) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream{std::string(text)};
    for (std::string piece; std::getline(stream, piece, separator);) {
        if (!unpadded(piece).empty()) {
            pieces.emplace_back(unpadded(piece));
        }
    }
    return pieces;
}

/// The rows of the table under a heading of Vivado's timing summary.
std::vector<std::string> timingTable(std::string_view text, std::string_view heading) {
    const std::string_view table = textAfter(textAfter(textAfter(textAfter(text, heading), "\n\n"), "\n"), "\n");
    return split(table.substr(0, table.find("\n\n")), '\n');
}

/// The cells of the first row of that name in one of Vivado's boxed tables.
std::vector<std::string> boxedRow(std::string_view text, std::string_view name) {
    for (const std::string& line : split(text, '\n')) {
        if (std::vector<std::string> cells = split(line, '|'); cells.size() > 1 && cells.front() == name) {
            return cells;
        }
    }
    return {};
}

/// A negative index counts from the end.
std::optional<double> numberAt(const std::vector<std::string>& cells, int index) {
    const std::ptrdiff_t at = index < 0 ? std::ssize(cells) + index : index;
    return at >= 0 && at < std::ssize(cells) ? numberAfter(cells[at], "") : std::nullopt;
}

/// The last heading of the table of contents must come again, with a whole table below it.
bool hasAllSections(std::string_view text) {
    const std::string_view contents = textAfter(text, "Table of Contents");
    const std::size_t end = contents.find("\n\n");
    const std::vector<std::string> headings = split(contents.substr(0, end), '\n');
    return end != std::string_view::npos && !headings.empty() && text.ends_with("\n\n") &&
           unpadded(textAfter(contents.substr(end), headings.back())).ends_with("-+");
}

bool readVivadoUtilisation(std::string_view text, VendorReport& report) {
    for (const auto& [resource, name] : {Label{Resource::Luts, "Slice LUTs"},
                                         {Resource::FlipFlops, "Slice Registers"},
                                         {Resource::Dsps, "DSPs"},
                                         {Resource::RamBlocks, "Block RAM Tile"}}) {
        // Later versions add a column before "Available", so that is counted from the right.
        const std::vector<std::string> row = boxedRow(text, name);
        if (!numberAt(row, 1) || numberAt(row, -2).value_or(0) <= 0) {
            return false;
        }
        report.resources.push_back({resource, *numberAt(row, 1), *numberAt(row, -2)});
    }
    return hasAllSections(text);
}

bool readVivadoPower(std::string_view text, VendorReport& report) {
    const std::optional<double> staticWatts = numberAt(boxedRow(text, "Device Static (W)"), 1);
    const std::optional<double> dynamicWatts = numberAt(boxedRow(text, "Dynamic (W)"), 1);
    const std::vector<std::string> confidence = boxedRow(text, "Confidence Level");
    if (!staticWatts || !dynamicWatts || confidence.empty()) {
        return false;
    }
    report.staticMw = 1000 * *staticWatts;
    report.dynamicMw = 1000 * *dynamicWatts;
    report.powerConfidence = confidence[1];
    return hasAllSections(text);
}

bool readVivadoTiming(std::string_view text, VendorReport& report) {
    const std::vector<std::string> summary = timingTable(text, "| Design Timing Summary");
    const std::vector<std::string> clocks = timingTable(text, "| Clock Summary");
    if (summary.empty() || clocks.empty()) {
        return false;
    }
    report.worstSlackNs = numberAfter(summary.front(), "");
    report.clockMhz = numberAt(split(clocks.front(), ' '), -1);
    report.timingMet = contains(text, "All user specified timing constraints are met.");
    if (report.worstSlackNs && report.clockMhz && clocks.size() == 1) {
        report.fmaxMhz = 1000 / (1000 / *report.clockMhz - *report.worstSlackNs);
    }
    // The report has no last line to look for. Its details have a section for each clock, which ends in this table.
    std::string_view details = textAfter(text, "| Timing Details");
    for (std::size_t count = timingTable(text, "| Intra Clock Table").size(); count > 0; --count) {
        details = textAfter(details, "Pulse Width Checks");
    }
    return report.worstSlackNs && report.clockMhz && !details.empty() && text.ends_with("\n\n\n");
}

bool readRadiantMap(std::string_view text, VendorReport& report) {
    for (const auto& [resource, name] : {Label{Resource::Luts, "Number of LUT4s:"},
                                         {Resource::FlipFlops, "registers:"},
                                         {Resource::Dsps, "Number of DSPs:"},
                                         {Resource::RamBlocks, "Number of EBRs:"},
                                         {Resource::LargeRamBlocks, "Number of SRAMs:"}}) {
        const std::optional<double> used = numberAfter(text, name);
        const double available = numberAfter(restOfLine(text, name), "out of").value_or(0);
        if (used && available > 0) {
            report.resources.push_back({resource, *used, available});
        } else if (resource != Resource::LargeRamBlocks) {
            return false;
        }
    }
    return contains(textAfter(text, "Number of EBRs:"), "Lattice Semiconductor");
}

bool readRadiantTiming(std::string_view text, VendorReport& report) {
    report.clockMhz = numberAfter(restOfLine(text, " Target |"), "ns |");
    report.fmaxMhz = numberAfter(restOfLine(text, "Actual (all paths) |"), "ns |");
    // Earlier versions count setup and hold errors on one line, and later ones on a line each.
    constexpr std::string_view kErrors = "Timing Errors:";
    for (std::string_view rest = text; const auto errors = numberAfter(rest, kErrors);
         rest = textAfter(rest, kErrors)) {
        const double holdErrors = numberAfter(restOfLine(rest, kErrors), "(setup),").value_or(0);
        report.timingMet = report.timingMet != false && *errors == 0 && holdErrors == 0;
    }
    constexpr std::string_view kEnd = "End of Detailed Report";  // Once for setup, and once for hold.
    return report.clockMhz && report.fmaxMhz && report.timingMet && contains(textAfter(text, kEnd), kEnd);
}

bool readRadiantPower(std::string_view text, VendorReport& report) {
    const std::string_view totals = textAfter(restOfLine(text, "Total Power Est. Design"), ":");
    const std::optional<double> staticWatts = numberAfter(totals, "");
    const std::optional<double> dynamicWatts = numberAfter(totals, "W,");
    // Without a clock frequency, the calculator gives no dynamic power.
    if (!staticWatts || dynamicWatts.value_or(0) <= 0) {
        return false;
    }
    report.staticMw = 1000 * *staticWatts;
    report.dynamicMw = 1000 * *dynamicWatts;
    return contains(text, "Misc Total Power");
}

}  // namespace

Result<VendorReport> readVendorReport(const std::string& file, std::string_view text) {
    // Blank lines mark where tables end, and an editor may have left spaces in them.
    std::string lines;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        lines.append(line.find_first_not_of(" \t") == std::string_view::npos ? "" : line).append("\n");
    }
    const bool vivado = contains(lines, "| Tool Version");
    bool (*read)(std::string_view, VendorReport&) = nullptr;
    if (vivado) {
        read = contains(lines, "\nUtilization Design Information") ? readVivadoUtilisation
               : contains(lines, "\nPower Report")                 ? readVivadoPower
               : contains(lines, "\nTiming Summary Report")        ? readVivadoTiming
                                                                   : nullptr;
    } else {
        read = contains(lines, "Lattice Mapping Report")      ? readRadiantMap
               : contains(lines, "Lattice Timing Report")     ? readRadiantTiming
               : contains(lines, "Power Calculator - Report") ? readRadiantPower
                                                              : nullptr;
    }
    if (read == nullptr) {
        return failAt(
            {file}, "this is not a report that can be imported",
            "Choose Vivado's utilisation, timing summary or power report, or Radiant's .mrp, .twr or power report.");
    }
    VendorReport report{.file = file};
    report.tool = vivado ? std::string(unpadded(restOfLine(lines, "| Tool Version")))
                         : fmt::format("Radiant{}", restOfLine(lines, "Radiant"));
    report.part = unpadded(restOfLine(lines, vivado ? "| Device" : read == readRadiantPower ? "Device :" : "Device:"));
    if (!read(lines, report)) {
        return failAt({file}, "the report is cut short, or lacks a figure or a clock constraint",
                      "Copy the whole file, from a run with the generated constraints.");
    }
    return report;
}

}  // namespace softsensor
