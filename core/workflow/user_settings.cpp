#include "workflow/user_settings.h"

#include "base/files.h"
#include "base/text.h"
#include "base/yaml_reader.h"
#include "base/yaml_writer.h"

namespace softsensor {
namespace fs = std::filesystem;

fs::path userSettingsFile() {
    return userFolder("XDG_CONFIG_HOME", ".config") / "settings.yaml";
}

Result<Toolbox> loadToolbox() {
    const fs::path file = userSettingsFile();
    if (std::error_code ignored; !fs::exists(file, ignored)) {
        return Toolbox();
    }
    const std::string text = TRY(readTextFile(file, "utf-8"));
    const YamlValue root = TRY(YamlValue::parse(file, text));
    Toolbox::Paths paths;
    for (const char* const name : namesOf(Tool{})) {
        std::string path;
        root["tools"][name].read(path);
        if (!path.empty()) {
            paths[*parseName<Tool>(name)] = file.parent_path() / path;
        }
    }
    TRY(root.finish());
    return Toolbox(std::move(paths));
}

Result<void> storeToolPaths(const Toolbox::Paths& paths) {
    YAML::Emitter out;
    out << YAML::BeginMap << "tools" << YAML::BeginMap;
    for (const auto& [tool, path] : paths) {
        writeYaml(out, nameOf(tool).c_str(), fs::absolute(path).string());
    }
    out << YAML::EndMap << YAML::EndMap << YAML::Newline;
    return writeFile(userSettingsFile(), out.c_str());
}

}  // namespace softsensor
