softsensor_library(project
    PUBLIC softsensor::toolchain softsensor::train
    PRIVATE SQLite::SQLite3)
