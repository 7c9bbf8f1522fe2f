softsensor_library(search PUBLIC softsensor::project)
