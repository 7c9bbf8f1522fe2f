softsensor_library(pdf
    PUBLIC softsensor::charts)
target_compile_options(softsensor_pdf PRIVATE -O0)
