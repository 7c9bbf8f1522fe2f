find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
softsensor_library(exchange
    PUBLIC softsensor::model
    PRIVATE onnx_proto)
