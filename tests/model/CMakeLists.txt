softsensor_tests(model SOURCES network_test.cpp LINK softsensor::model)
