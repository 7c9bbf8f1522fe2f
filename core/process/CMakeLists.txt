softsensor_library(process PUBLIC softsensor::base)
