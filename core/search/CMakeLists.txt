softsensor_library(search PUBLIC softsensor::project PRIVATE Eigen3::Eigen)
