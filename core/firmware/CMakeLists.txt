softsensor_library(firmware PUBLIC softsensor::hdl)
