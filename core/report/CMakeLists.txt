softsensor_library(report
    PUBLIC softsensor::exchange softsensor::search)
softsensor_embed(softsensor_report publishedFiles ${PROJECT_SOURCE_DIR}/resources/published)
