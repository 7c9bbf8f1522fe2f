find_package(Eigen3 REQUIRED NO_MODULE)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
softsensor_library(data
    PUBLIC softsensor::base
    PRIVATE Eigen3::Eigen ZLIB::ZLIB ${CSV_LIBRARY} ${UTF8PROC_LIBRARY})
