cmake_minimum_required(VERSION 3.25)
project(SoftSensorStudio VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(SOFTSENSOR_GUI "Build the window" ON)
option(SOFTSENSOR_TORCH "Build the LibTorch worker" ON)
option(SOFTSENSOR_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SOFTSENSOR_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)

add_subdirectory(core)
add_subdirectory(app)
if(SOFTSENSOR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
