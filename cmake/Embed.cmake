# Compiles text files into a target, so that the installed program needs nothing from the source tree.
# Defines `const FileSet& softsensor::<function>()`, keyed by each file's path below <folder>.
function(softsensor_embed target function folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
    file(WRITE ${OUTPUT} "#include \"base/file_set.h\"\nnamespace softsensor {\n"
        "const FileSet& ${FUNCTION}() {\nstatic const FileSet files{\n")
    foreach(name IN LISTS names)
        file(READ ${FOLDER}/${name} text)
        file(APPEND ${OUTPUT} "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    file(APPEND ${OUTPUT} "};\nreturn files;\n}\n}\n")
endif()
