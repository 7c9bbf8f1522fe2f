softsensor_library(process SOURCES run_process.cpp toolbox.cpp PUBLIC softsensor::base)
