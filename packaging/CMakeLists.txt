# Installs the programs, and describes their Debian package. The libraries install themselves, from core/.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/softsensor-studio)
set(SOFTSENSOR_MAINTAINER "SoftSensor Studio maintainers <maintainers@example.org>"
    CACHE STRING "Who builds the Debian package. The default address is a placeholder.")

install(TARGETS softsensor)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME softsensor)
install(FILES copyright ../README.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})
install(DIRECTORY ../resources/studies ../resources/devices ../resources/boards DESTINATION ${documents}/examples)
if(SOFTSENSOR_TORCH)
    # Toolbox looks for it there.
    install(TARGETS softsensor-torch DESTINATION libexec/softsensor)
    set_target_properties(softsensor-torch PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(SOFTSENSOR_GUI)
    install(TARGETS softsensor-studio)
    install(FILES softsensor-studio.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES softsensor-studio.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ../resources/icons/softsensor-studio.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(changelog.in changelog @ONLY)
add_custom_command(OUTPUT softsensor.1.gz softsensor-studio.1.gz changelog.gz NEWS.md.gz
    COMMAND softsensor --manual > softsensor.1
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/softsensor-studio.1 .
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/CHANGELOG.md NEWS.md
    COMMAND gzip --best --no-name --force --keep softsensor.1 softsensor-studio.1 changelog NEWS.md
    DEPENDS softsensor softsensor-studio.1 ../CHANGELOG.md ${CMAKE_CURRENT_BINARY_DIR}/changelog)
add_custom_target(manuals ALL DEPENDS softsensor.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/softsensor.1.gz ${CMAKE_CURRENT_BINARY_DIR}/softsensor-studio.1.gz
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz ${CMAKE_CURRENT_BINARY_DIR}/NEWS.md.gz DESTINATION ${documents})

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL programs)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${SOFTSENSOR_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for soft sensors on small FPGAs")
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION [[
It trains quantised neural networks on sensor data, writes their VHDL, proves
it against integer inference, builds a bitstream for the iCE40UP5K, and
reports how that chip compares with the XC7S15. It has a window and a command
line, and needs no vendor tool.]])
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME softsensor-studio)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ghdl, yosys, nextpnr-ice40, fpga-icestorm, fpga-icestorm-chipdb, verilator, g++, make, python3, curl, ca-certificates, qt6-qpa-plugins, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gtkwave, openfpgaloader, slurm-client")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/LinkedPackages.cmake)
set(CPACK_SOFTSENSOR_PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
include(CPack)
