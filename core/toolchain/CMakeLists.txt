softsensor_library(toolchain
    PUBLIC softsensor::cost softsensor::process)
