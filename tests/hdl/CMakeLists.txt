softsensor_tests(hdl SOURCES design_test.cpp device_test.cpp planner_test.cpp LINK softsensor::cost circuit_support)
add_library(circuit_support STATIC circuits.cpp)
target_link_libraries(circuit_support PUBLIC softsensor::support softsensor::hdl)
softsensor_warnings(circuit_support)
