#include "workflow/study.h"

#include <algorithm>

#include "base/text.h"
#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "project/settings_yaml.h"

namespace softsensor {
namespace fs = std::filesystem;

const FileSet& studyFiles();

namespace {

constexpr const char* kPlanSetting = "plan";

template <typename Source, typename Visit>
void visitSourceFields(Source& source, const Visit& visit) {
    visit("example", source.example);
    visit("inputs", source.roles.inputs);
    visit("targets", source.roles.targets);
    visit("rename", source.labels.names);
    visit("unit", source.labels.units);
    visit("encoding", source.read.encoding);
    visit("delimiter", source.read.delimiter);
    visit("decimal", source.read.decimal);
    visit("skip-lines", source.read.skipLines);
    visit("header", source.read.hasHeader);
    visit("missing", source.read.missingValues);
}

template <typename AnyGrid, typename Visit>
void visitGridFields(AnyGrid& grid, const Visit& visit) {
    visit("layers", grid.layers);
    visit("neurons", grid.neurons);
    visit("shapes", grid.shapes);
    visitModelFields(grid, visit);
    visit("folds", grid.folds);
    visit("baseline-restarts", grid.baselineRestarts);
}

template <typename Plan, typename Visit>
void visitHardwareFields(Plan& plan, const Visit& visit) {
    visit("build", plan.scope);
    visit("devices", plan.devices);
    visit("architectures", plan.architectures);
    visitCircuitFields(plan, visit);
}

auto readerOf(YamlValue map) {
    return [map = std::move(map)](const char* key, auto& field) { map[key].read(field); };
}

DataSource readSource(const YamlValue& item, const fs::path& folder, SplitKind usualSplit) {
    DataSource source{.split = {usualSplit}};
    std::vector<std::string> files;
    if (item.isMap()) {
        std::string split = nameOf(source.split.kind);
        item["file"].read(files);
        item["name"].read(source.name);
        item["split"].read(split);
        visitSourceFields(source, readerOf(item));
        source.split = parseSplitChoice(split);
        source.split.file = source.split.file.empty() ? fs::path() : folder / source.split.file;
    } else {
        item.read(files);
    }
    for (const std::string& file : files) {
        source.files.push_back(folder / file);
    }
    if (files.empty() != source.example.has_value()) {
        item.reject("a data set needs either 'file' or 'example'", "Give one of them.");
    }
    return source;
}

Result<Study> parseStudy(const fs::path& file, const std::string& text) {
    const YamlValue root = TRY(YamlValue::parse(file, text));
    Study study;
    root["split"].read(study.split);
    if (study.split == SplitKind::File) {
        root["split"].reject("a split file belongs to one data set", "Name it under 'data'.");
    }
    for (const YamlValue& item : root["data"].items()) {
        study.data.push_back(readSource(item, file.parent_path(), study.split.value_or(SplitKind::Blocks)));
    }
    std::optional<std::string> preset;
    root["train"]["preset"].read(preset);
    if (preset == "paper") {
        study.grid = paperGrid();
    } else if (preset == "lenet") {
        study.grid = lenetGrid();
    } else if (preset) {
        root["train"]["preset"].reject(inQuotes(*preset) + " is not a preset", "Use paper or lenet.");
    }
    visitGridFields(study.grid, readerOf(root["train"]));
    visitHardwareFields(study.hardware, readerOf(root["hardware"]));
    TRY(root.finish());
    return study;
}

}  // namespace

Result<Study> readStudy(const fs::path& file) {
    const auto bundled = studyFiles().find(file.string() + ".yaml");
    const std::string text = bundled != studyFiles().end() ? bundled->second : TRY(readTextFile(file, "utf-8"));
    Study study = TRY(parseStudy(file, text));
    const auto beside = [&](std::string& name) {
        name = fs::path(name).has_extension() ? (file.parent_path() / name).string() : name;
    };
    std::ranges::for_each(study.hardware.devices, beside);
    if (study.hardware.board) {
        beside(*study.hardware.board);
    }
    const auto inFile = [&](const Error& error) {
        return Error{error.where.value_or(FileLine{file}), error.cause, error.remedy};
    };
    TRY(expandGrid(study.grid).map_error(inFile));
    for (const std::string& device : study.hardware.devices) {
        TRY(findDevice(device).map_error(inFile));
    }
    return study;
}

std::string studyYaml(const Study& study) {
    YAML::Emitter out;
    const auto write = [&](const char* key, const auto& field) { writeYaml(out, key, field); };
    out << YAML::BeginMap;
    if (!study.data.empty()) {
        out << "data" << YAML::BeginSeq;
        for (const DataSource& source : study.data) {
            out << YAML::BeginMap;
            write("file", std::vector<std::string>(source.files.begin(), source.files.end()));
            write("name", source.name.empty() ? std::nullopt : std::optional(source.name));
            write("split",
                  source.split.kind == SplitKind::File ? source.split.file.string() : nameOf(source.split.kind));
            visitSourceFields(source, write);
            out << YAML::EndMap;
        }
        out << YAML::EndSeq;
    }
    out << "train" << YAML::BeginMap;
    visitGridFields(study.grid, write);
    out << YAML::EndMap << "hardware" << YAML::BeginMap;
    visitHardwareFields(study.hardware, write);
    out << YAML::EndMap << YAML::EndMap << YAML::Newline;
    return out.c_str();
}

Result<Study> loadPlan(const Project& project) {
    return parseStudy(project.path(), TRY(project.setting(kPlanSetting)));
}

Result<void> storePlan(Project& project, const Grid& grid, const HardwarePlan& hardware) {
    return project.storeSetting(kPlanSetting, studyYaml({.grid = grid, .hardware = hardware}));
}

}  // namespace softsensor
