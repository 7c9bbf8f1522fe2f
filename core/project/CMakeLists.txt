find_package(SQLite3 REQUIRED)
softsensor_library(project
    SOURCES database.cpp dataset_info_codec.cpp project.cpp project_builds.cpp project_datasets.cpp project_models.cpp
            records.cpp settings_yaml.cpp
    PUBLIC softsensor::toolchain softsensor::train
    PRIVATE SQLite::SQLite3)
