softsensor_library(support
    SOURCES shared_data.cpp
    PUBLIC softsensor::model GTest::gtest)
