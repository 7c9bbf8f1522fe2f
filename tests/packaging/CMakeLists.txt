add_test(NAME Packaging.Library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME Packaging.DebianPackage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(Packaging.Library Packaging.DebianPackage PROPERTIES LABELS packaging TIMEOUT 900 RESOURCE_LOCK install)

# So that the example is built with warnings, and linted.
add_executable(train_one_model ${PROJECT_SOURCE_DIR}/examples/library/main.cpp)
target_link_libraries(train_one_model PRIVATE softsensor::workflow)
softsensor_warnings(train_one_model)
set_target_properties(train_one_model PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
