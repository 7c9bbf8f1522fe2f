softsensor_library(base
    PUBLIC fmt::fmt tl::expected Threads::Threads nlohmann_json::nlohmann_json yaml-cpp
    PRIVATE OpenSSL::Crypto ${UTF8PROC_LIBRARY})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SOFTSENSOR_VERSION="${PROJECT_VERSION}")
