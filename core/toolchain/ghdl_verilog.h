#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace softsensor {

/// The Verilog in the output of `ghdl --synth`, corrected. GHDL 2.0 writes signed products, arithmetic shifts and
/// wide constants in ways that Yosys silently reads as something else. Fails if GHDL has lost a flip-flop.
Result<std::string> repairGhdlVerilog(std::string_view output);

}  // namespace softsensor
