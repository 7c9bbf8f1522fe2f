file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(softsensor-bench ${sources})
target_link_libraries(softsensor-bench PRIVATE softsensor::train_support softsensor::workflow)
softsensor_warnings(softsensor-bench)
