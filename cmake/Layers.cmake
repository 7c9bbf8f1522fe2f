# Fails the build if a file includes a header of a later folder than its own. The folders are those of core/, then app/.
function(softsensor_check_layers)
    file(GLOB files CONFIGURE_DEPENDS core/*/*.h core/*/*.cpp app/*/*.h app/*/*.cpp)
    add_custom_command(OUTPUT layers.checked
        COMMAND ${CMAKE_COMMAND} "-DLAYERS=${ARGN}" -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMAND ${CMAKE_COMMAND} -E touch layers.checked
        DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
    add_custom_target(softsensor_layers ALL DEPENDS layers.checked)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    cmake_minimum_required(VERSION 3.25)
    file(GLOB files ${ROOT}/core/*/*.h ${ROOT}/core/*/*.cpp ${ROOT}/app/*/*.h ${ROOT}/app/*/*.cpp)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${file})
        list(FIND LAYERS ${folder} level)
        math(EXPR count "${level} + 1")
        list(SUBLIST LAYERS 0 ${count} allowed)
        file(STRINGS ${file} includes REGEX "^#include \"")
        foreach(include IN LISTS includes)
            string(REGEX REPLACE "^#include \"([^/]*)/.*" "\\1" used "${include}")
            if(NOT used IN_LIST allowed)
                message(SEND_ERROR "${file}: ${folder} may not use ${used}")
            endif()
        endforeach()
    endforeach()
endif()
