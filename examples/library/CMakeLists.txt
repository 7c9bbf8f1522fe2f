cmake_minimum_required(VERSION 3.25)
project(TrainOneModel C CXX)

if(SOFTSENSOR_URL)
    include(FetchContent)
    FetchContent_Declare(softsensor GIT_REPOSITORY ${SOFTSENSOR_URL} GIT_TAG main)
    FetchContent_MakeAvailable(softsensor)
else()
    find_package(softsensor REQUIRED)
endif()

add_executable(train_one_model main.cpp)
target_link_libraries(train_one_model PRIVATE softsensor::workflow)
