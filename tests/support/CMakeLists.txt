softsensor_library(support
    SOURCES random_network.cpp shared_data.cpp
    PUBLIC softsensor::model GTest::gtest)
