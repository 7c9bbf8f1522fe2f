softsensor_library(report
    PUBLIC softsensor::exchange softsensor::search)
