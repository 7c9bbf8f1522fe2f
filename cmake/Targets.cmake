function(softsensor_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
endfunction()

# One folder, one static library, named softsensor::<name>. Its headers are included as "<name>/file.h".
# Without SOURCES, it has every .cpp file of the folder.
function(softsensor_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
    endif()
    add_library(softsensor_${name} STATIC ${ARG_SOURCES})
    add_library(softsensor::${name} ALIAS softsensor_${name})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
    target_include_directories(softsensor_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
    target_link_libraries(softsensor_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    target_compile_features(softsensor_${name} PUBLIC cxx_std_20)
    softsensor_warnings(softsensor_${name})
endfunction()
