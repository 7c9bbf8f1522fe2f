# Given a LibTorch, take all its parts from there. Its own script would mix in those of the system's.
if(Torch_DIR)
    set(Caffe2_DIR ${Torch_DIR}/../Caffe2)
    list(PREPEND CMAKE_LIBRARY_PATH ${Torch_DIR}/../../../lib)
endif()
find_package(Torch REQUIRED)
softsensor_library(worker
    SOURCES torch_script.cpp torch_step.cpp
    PUBLIC softsensor::exchange softsensor::train
    PRIVATE ${TORCH_LIBRARIES} ${CMAKE_DL_LIBS})
# That folder may have its own fmt, so these files use none, and its own libstdc++, which the program finds when it runs.
target_include_directories(softsensor_worker SYSTEM PRIVATE ${TORCH_INSTALL_PREFIX}/include)
target_link_options(softsensor_worker INTERFACE LINKER:--allow-shlib-undefined)

add_executable(softsensor-torch main.cpp)
target_link_libraries(softsensor-torch PRIVATE softsensor::worker)
softsensor_warnings(softsensor-torch)
