softsensor_tests(firmware LINK softsensor::firmware softsensor::toolchain circuit_support)
target_compile_definitions(firmware_tests PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
