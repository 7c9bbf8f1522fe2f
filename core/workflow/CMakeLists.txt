softsensor_library(workflow
    PUBLIC softsensor::report)
softsensor_embed(softsensor_workflow catalogueFiles ${PROJECT_SOURCE_DIR}/datasets/catalogue)
