foreach(folder IN LISTS core_folders)
    add_subdirectory(${folder})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(headers ${CMAKE_INSTALL_INCLUDEDIR}/softsensor)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/softsensor)
    foreach(name IN LISTS core_folders ITEMS highway)
        set_target_properties(softsensor_${name} PROPERTIES EXPORT_NAME ${name})
        install(TARGETS softsensor_${name} EXPORT softsensorTargets ARCHIVE COMPONENT library INCLUDES DESTINATION ${headers})
    endforeach()
    install(DIRECTORY ${core_folders} DESTINATION ${headers} COMPONENT library FILES_MATCHING PATTERN *.h)
    install(EXPORT softsensorTargets NAMESPACE softsensor:: DESTINATION ${package} COMPONENT library)

    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(softsensorConfigVersion.cmake COMPATIBILITY SameMinorVersion)
    install(FILES ../cmake/Dependencies.cmake ../cmake/softsensorConfig.cmake
                  ${CMAKE_CURRENT_BINARY_DIR}/softsensorConfigVersion.cmake
            DESTINATION ${package} COMPONENT library)
endif()
