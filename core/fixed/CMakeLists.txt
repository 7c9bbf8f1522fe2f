softsensor_library(fixed
    PUBLIC softsensor::base)
