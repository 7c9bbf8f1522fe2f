softsensor_library(report
    SOURCES csv_export.cpp data_figures.cpp hardware_figures.cpp model_figures.cpp report.cpp wording.cpp
    PUBLIC softsensor::search)
