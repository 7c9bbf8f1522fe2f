softsensor_library(workflow
    PUBLIC softsensor::report
    PRIVATE softsensor::firmware)
softsensor_embed(softsensor_workflow catalogueFiles ${PROJECT_SOURCE_DIR}/datasets/catalogue)
softsensor_embed(softsensor_workflow studyFiles ${PROJECT_SOURCE_DIR}/resources/studies)
