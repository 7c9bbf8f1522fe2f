softsensor_library(session
    PUBLIC softsensor::charts softsensor::workflow)
set_target_properties(softsensor_session PROPERTIES AUTOMOC ON)
target_compile_options(softsensor_session PRIVATE -O0)
