#pragma once

namespace softsensor {

/// Floating-point operations per second of one core that only multiplies and adds in registers, with the instruction
/// set that Highway has chosen.
double measureFmaPeak();

}  // namespace softsensor
