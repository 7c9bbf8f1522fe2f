softsensor_library(gui
    SOURCES main_window.cpp
    PUBLIC softsensor::pages)
target_compile_options(softsensor_gui PRIVATE -O0)

add_executable(softsensor-studio main.cpp)
target_link_libraries(softsensor-studio PRIVATE softsensor::gui softsensor::pdf)
target_compile_options(softsensor-studio PRIVATE -O0)
softsensor_warnings(softsensor-studio)
