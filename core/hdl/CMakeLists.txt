softsensor_library(hdl
    PUBLIC softsensor::device softsensor::model
    PRIVATE ZLIB::ZLIB)
softsensor_embed(softsensor_hdl hdlTemplates ${PROJECT_SOURCE_DIR}/hdl_templates)
