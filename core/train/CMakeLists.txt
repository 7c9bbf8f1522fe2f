softsensor_library(train
    PUBLIC softsensor::model softsensor::process
    PRIVATE softsensor::highway Eigen3::Eigen)
# At -O2 alone, GCC leaves a loop scalar unless it knows its length.
set_source_files_properties(tap_screening.cpp PROPERTIES COMPILE_OPTIONS -O3)
