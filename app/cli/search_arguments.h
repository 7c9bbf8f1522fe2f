#pragma once

namespace softsensor::cli {

/// Of explore and report.
struct SearchArguments {};

}  // namespace softsensor::cli
