softsensor_library(cost SOURCES estimates.cpp PUBLIC softsensor::hdl)
