softsensor_library(search SOURCES grid.cpp ranking.cpp PUBLIC softsensor::project)
