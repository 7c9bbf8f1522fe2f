find_package(QCustomPlotQt6 REQUIRED)
softsensor_library(charts
    PUBLIC softsensor::report Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(softsensor_charts PROPERTIES AUTOMOC ON)
target_compile_options(softsensor_charts PRIVATE -O1)
