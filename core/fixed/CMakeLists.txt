softsensor_library(fixed SOURCES quant_format.cpp requantiser.cpp PUBLIC softsensor::base)
