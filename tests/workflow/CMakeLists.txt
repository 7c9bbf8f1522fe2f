softsensor_tests(workflow
    LINK softsensor::workflow SQLite::SQLite3)
target_compile_definitions(workflow_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
