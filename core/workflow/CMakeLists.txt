softsensor_library(workflow
    SOURCES catalogue.cpp data_import.cpp export_folder.cpp hardware.cpp prediction.cpp reporting.cpp study.cpp
            study_run.cpp training.cpp user_settings.cpp
    PUBLIC softsensor::report)
softsensor_embed(softsensor_workflow catalogueFiles ${PROJECT_SOURCE_DIR}/datasets/catalogue)
