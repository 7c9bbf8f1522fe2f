softsensor_tests(base SOURCES files_test.cpp yaml_reader_test.cpp LINK softsensor::base)
