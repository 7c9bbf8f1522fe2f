# Debian's Python, which has PyTorch and ONNX.
set(models ${PROJECT_BINARY_DIR}/exported_models)
add_test(NAME ExportModels COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/export_models.py ${models})
set_tests_properties(ExportModels PROPERTIES FIXTURES_SETUP models LABELS exchange)

softsensor_tests(exchange SOURCES onnx_test.cpp LINK softsensor::exchange FIXTURE models)
target_compile_definitions(exchange_tests PRIVATE EXPORTED_MODELS="${models}")

softsensor_tests(onnx_export SOURCES onnx_export_test.cpp LINK softsensor::exchange softsensor::process)
target_compile_definitions(onnx_export_tests PRIVATE CHECK_EXPORTS="${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py")
