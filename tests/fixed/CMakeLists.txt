softsensor_tests(fixed SOURCES fixed_test.cpp LINK softsensor::fixed)
