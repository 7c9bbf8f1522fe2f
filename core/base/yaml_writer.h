#pragma once

#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "base/named_enum.h"

namespace softsensor {

template <typename T>
std::string yamlScalar(const T& value) {
    if constexpr (NamedEnum<T>) {
        return nameOf(value);
    } else {
        return fmt::format("{}", value);
    }
}

/// Writes a key of the open map, in the form that YamlValue reads. An empty optional or list is left out.
template <typename T>
void writeYaml(YAML::Emitter& out, const char* key, const T& value) {
    out << key << yamlScalar(value);
}

template <typename T>
void writeYaml(YAML::Emitter& out, const char* key, const std::optional<T>& value) {
    if (value) {
        writeYaml(out, key, *value);
    }
}

template <typename T>
void writeYaml(YAML::Emitter& out, const char* key, const std::vector<T>& values) {
    if (!values.empty()) {
        out << key << YAML::Flow << YAML::BeginSeq;
        for (const T& value : values) {
            out << yamlScalar(value);
        }
        out << YAML::EndSeq;
    }
}

}  // namespace softsensor
