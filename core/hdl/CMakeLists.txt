find_package(ZLIB REQUIRED)
softsensor_library(hdl
    SOURCES core_sources.cpp datapath.cpp design.cpp design_readme.cpp footprint.cpp memory_contents.cpp planner.cpp
            register_map.cpp schedule.cpp templates.cpp vectors.cpp
    PUBLIC softsensor::device softsensor::model
    PRIVATE ZLIB::ZLIB)
softsensor_embed(softsensor_hdl hdlTemplates ${PROJECT_SOURCE_DIR}/hdl_templates)
