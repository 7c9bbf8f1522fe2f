# CPack reads this before it packs. Its own scan would make LibTorch a dependency, which only the worker links.
function(add_linked_packages field)
    set(folder ${CPACK_SOFTSENSOR_PROGRAMS}/../packaging)
    file(WRITE ${folder}/debian/control "")
    execute_process(COMMAND dpkg-shlibdeps -O ${ARGN} WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE found
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "shlibs:${field}=([^\n]*)" found "${found}")
    string(TOUPPER CPACK_DEBIAN_PACKAGE_${field} variable)
    string(JOIN ", " packages ${CMAKE_MATCH_1} ${${variable}})
    set(${variable} ${packages} PARENT_SCOPE)
endfunction()

set(programs ${CPACK_SOFTSENSOR_PROGRAMS}/softsensor ${CPACK_SOFTSENSOR_PROGRAMS}/softsensor-studio)
add_linked_packages(Depends ${programs})
if(EXISTS ${CPACK_SOFTSENSOR_PROGRAMS}/softsensor-torch)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libopenblas0-pthread)
    add_linked_packages(Recommends ${programs} -dRecommends ${CPACK_SOFTSENSOR_PROGRAMS}/softsensor-torch)
endif()
