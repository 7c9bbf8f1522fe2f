softsensor_library(device PUBLIC softsensor::base)
softsensor_embed(softsensor_device deviceFiles ${PROJECT_SOURCE_DIR}/resources/devices)
softsensor_embed(softsensor_device boardFiles ${PROJECT_SOURCE_DIR}/resources/boards)
