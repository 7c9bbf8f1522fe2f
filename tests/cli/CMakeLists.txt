softsensor_tests(cli SOURCES commands_test.cpp resilience_test.cpp LINK softsensor::process)
target_compile_definitions(cli_tests PRIVATE SOFTSENSOR="$<TARGET_FILE:softsensor>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(cli_tests softsensor)
