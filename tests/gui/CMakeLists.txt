find_package(Qt6 REQUIRED COMPONENTS Test Widgets)
softsensor_tests(gui
    LINK softsensor::gui softsensor::pdf softsensor::process Qt6::Test)
# The window starts its own executable to write a PDF.
add_dependencies(gui_tests softsensor-studio)
