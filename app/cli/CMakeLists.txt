find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(softsensor ${sources})
target_include_directories(softsensor PRIVATE ..)
target_link_libraries(softsensor PRIVATE softsensor::workflow CLI11::CLI11)
softsensor_warnings(softsensor)
# Nothing here is hot, and CLI11 takes long to optimise.
target_compile_options(softsensor PRIVATE -O1)
