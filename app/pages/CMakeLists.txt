find_package(Qt6 REQUIRED COMPONENTS Svg)
softsensor_library(pages
    PUBLIC softsensor::session
    PRIVATE softsensor::pdf Qt6::Svg)
target_compile_options(softsensor_pages PRIVATE -O0)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(softsensor_pages icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})
qt_add_resources(softsensor_pages theme PREFIX / FILES theme.qss)
