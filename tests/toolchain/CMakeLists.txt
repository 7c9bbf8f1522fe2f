softsensor_tests(toolchain
    SOURCES netlist_test.cpp power_test.cpp rtl_test.cpp special_circuits_test.cpp synthesis_test.cpp vendor_test.cpp
    LINK softsensor::toolchain circuit_support)

add_executable(softsensor-circuit-bench circuit_bench.cpp cost_bench.cpp multiplier_bench.cpp)
target_link_libraries(softsensor-circuit-bench PRIVATE softsensor::toolchain circuit_support)
softsensor_warnings(softsensor-circuit-bench)
