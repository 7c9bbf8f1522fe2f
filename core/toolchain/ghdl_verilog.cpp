#include "toolchain/ghdl_verilog.h"

#include <sstream>

#include <fmt/core.h>

namespace softsensor {
namespace {

/// `x = a * b; // smul` becomes `x = $signed(a) * $signed(b);`.
void markSignedProduct(std::string& line) {
    const std::size_t end = line.find("; // smul");
    const std::size_t equals = line.find("= ");
    const std::size_t times = line.find(" * ");
    if (end != std::string::npos && equals < times && times < end) {
        line = fmt::format("{}= $signed({}) * $signed({});", line.substr(0, equals),
                           line.substr(equals + 2, times - equals - 2), line.substr(times + 3, end - times - 3));
    }
}

void makeShiftArithmetic(std::string& line) {
    if (const std::size_t shift = line.find(") >> "); shift != std::string::npos && line.find("= $signed(") < shift) {
        line.insert(shift + 2, ">");
    }
}

/// `"0101"` becomes `4'b0101`.
void unquoteBits(std::string& line) {
    for (std::size_t open = 0; (open = line.find('"', open)) != std::string::npos; ++open) {
        const std::size_t close = line.find_first_not_of("01XZ", open + 1);
        if (close != std::string::npos && line[close] == '"' && close > open + 1) {
            const std::string bits = line.substr(open + 1, close - open - 1);
            line.replace(open, bits.size() + 2, fmt::format("{}'b{}", bits.size(), bits));
        }
    }
}

}  // namespace

Result<std::string> repairGhdlVerilog(std::string_view output) {
    std::istringstream lines{std::string(output)};
    std::string verilog;
    for (std::string line; std::getline(lines, line);) {
        if (verilog.empty() && !line.starts_with("module ")) {
            continue;  // GHDL's notes come first.
        }
        if (line.find("// posedge") != std::string::npos) {
            return fail("GHDL lost a flip-flop while translating the design", "Please report this, with the project.");
        }
        markSignedProduct(line);
        makeShiftArithmetic(line);
        unquoteBits(line);
        verilog += line + '\n';
    }
    if (verilog.empty()) {
        return fail("GHDL gave no Verilog", "Use GHDL 2.0 or later, built with synthesis.");
    }
    return verilog;
}

}  // namespace softsensor
