softsensor_library(exchange
    PUBLIC softsensor::model
    PRIVATE onnx_proto)
