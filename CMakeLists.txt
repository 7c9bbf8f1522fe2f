cmake_minimum_required(VERSION 3.25)
project(SoftSensorStudio VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Inside another project, only the libraries are wanted.
option(SOFTSENSOR_CLI "Build the command" ${PROJECT_IS_TOP_LEVEL})
option(SOFTSENSOR_GUI "Build the window" ${PROJECT_IS_TOP_LEVEL})
option(SOFTSENSOR_TORCH "Build the LibTorch worker" ${PROJECT_IS_TOP_LEVEL})
option(SOFTSENSOR_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SOFTSENSOR_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)

# Each folder may use only those before it.
set(core_folders
    base process fixed data model train exchange device hdl firmware cost toolchain project search report workflow)
softsensor_check_layers(${core_folders} worker cli charts session pdf pages gui)

add_subdirectory(core)
add_subdirectory(app)
if(PROJECT_IS_TOP_LEVEL AND SOFTSENSOR_CLI)
    add_subdirectory(packaging)
endif()
if(SOFTSENSOR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
