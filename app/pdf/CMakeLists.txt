softsensor_library(pdf
    SOURCES block_layout.cpp paged_document.cpp
    PUBLIC softsensor::charts)
target_compile_options(softsensor_pdf PRIVATE -O0)
