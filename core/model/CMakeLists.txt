# Our vector loops keep vectors in arrays, which SVE's cannot be, so those processors use NEON.
add_library(softsensor_highway INTERFACE)
add_library(softsensor::highway ALIAS softsensor_highway)
target_link_libraries(softsensor_highway INTERFACE hwy::hwy)
target_compile_definitions(softsensor_highway INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

softsensor_library(model
    PUBLIC softsensor::data softsensor::fixed
    PRIVATE softsensor::highway)
