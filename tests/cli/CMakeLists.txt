file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT SOFTSENSOR_TORCH)
    list(FILTER sources EXCLUDE REGEX "foreign_models_test.cpp$")
endif()
if(NOT SOFTSENSOR_GUI)  # It draws their PDFs.
    list(FILTER sources EXCLUDE REGEX "manual_test.cpp$")
endif()
softsensor_tests(cli SOURCES ${sources} LINK softsensor::process FIXTURE models)
target_compile_definitions(cli_tests PRIVATE SOFTSENSOR="$<TARGET_FILE:softsensor>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    EXPORTED_MODELS="${PROJECT_BINARY_DIR}/exported_models")
add_dependencies(cli_tests softsensor)
