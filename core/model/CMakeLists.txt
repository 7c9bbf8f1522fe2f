softsensor_library(model
    SOURCES float_network.cpp integer_inference.cpp network.cpp network_codec.cpp quantized_network.cpp scaling.cpp
    PUBLIC softsensor::data softsensor::fixed)
