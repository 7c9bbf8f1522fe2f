softsensor_tests(process SOURCES process_test.cpp LINK softsensor::process)
