find_package(GTest REQUIRED)
include(GoogleTest)

# One GoogleTest executable, <name>_tests. Unoptimised, because compiling a test takes longer than running it.
# Without SOURCES, it has every .cpp file of the folder.
function(softsensor_tests name)
    cmake_parse_arguments(ARG "" "FIXTURE" "SOURCES;LINK" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
    endif()
    add_executable(${name}_tests ${ARG_SOURCES})
    target_link_libraries(${name}_tests PRIVATE softsensor::support ${ARG_LINK} GTest::gmock_main)
    target_compile_options(${name}_tests PRIVATE -O0)
    softsensor_warnings(${name}_tests)
    if(ARG_FIXTURE)
        set(needs FIXTURES_REQUIRED ${ARG_FIXTURE})
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${name} TIMEOUT 900 ${needs})
endfunction()

foreach(folder support base process fixed data model train exchange hdl firmware toolchain search workflow cli cluster fuzz bench)
    add_subdirectory(${folder})
endforeach()
if(SOFTSENSOR_GUI)
    add_subdirectory(features)
    add_subdirectory(gui)
    add_subdirectory(packaging)
endif()
