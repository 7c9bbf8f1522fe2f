softsensor_library(data
    PUBLIC softsensor::base
    PRIVATE Eigen3::Eigen ZLIB::ZLIB ${CSV_LIBRARY})
