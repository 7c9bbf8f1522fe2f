#pragma once

#include "base/file_set.h"
#include "model/quantized_network.h"

namespace softsensor {

/// soft_sensor_units.h and .c: engineering units to codes and back. The C model and the driver share them.
FileSet unitSources(const QuantizedNetwork& network, const std::string& title);

}  // namespace softsensor
