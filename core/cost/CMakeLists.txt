softsensor_library(cost PUBLIC softsensor::hdl)
