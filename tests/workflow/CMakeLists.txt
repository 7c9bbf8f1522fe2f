find_package(SQLite3 REQUIRED)
softsensor_tests(workflow
    SOURCES data_import_test.cpp export_test.cpp project_test.cpp report_test.cpp study_test.cpp
    LINK softsensor::workflow SQLite::SQLite3)
target_compile_definitions(workflow_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
