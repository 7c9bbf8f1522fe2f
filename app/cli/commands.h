#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/arguments.h"

namespace softsensor::cli {

// data_commands.cpp
Result<void> inspectCommand(const Arguments& arguments, Console& console);
Result<void> newCommand(const Arguments& arguments, Console& console);
Result<void> addCommand(const Arguments& arguments, Console& console);
Result<void> downloadCommand(const Arguments& arguments, Console& console);
Result<void> examplesCommand(const Arguments& arguments, Console& console);
std::vector<DataSource> sourcesOf(const DataArguments& data);
/// Tells the user what became of the data.
Result<void> describeImport(const ImportedProject& imported, Console& console);

// model_commands.cpp
Result<void> trainCommand(const Arguments& arguments, Console& console);
Result<void> listCommand(const Arguments& arguments, Console& console);
Result<void> removeCommand(const Arguments& arguments, Console& console);
Result<void> predictCommand(const Arguments& arguments, Console& console);
Result<ModelChoice> chosenModel(const Project& project, const Arguments& arguments, Console& console);
/// With `only`, just those models.
void showModels(ProjectContents contents, const std::optional<std::vector<ModelId>>& only, Console& console);
void listModelsInJson(const ProjectContents& contents, const std::vector<ModelId>& models, Console& console);
/// Tells of each failed fold, and fails if no model has a network.
Result<void> checkTrained(const ProjectContents& contents, const std::vector<ModelId>& models, Console& console);
Result<std::optional<DatasetId>> chosenDataset(const ProjectContents& contents, const Arguments& arguments);
nlohmann::ordered_json digitsJson(const DigitStatistics& statistics);

// conversion_commands.cpp
Result<void> convertCommand(const Arguments& arguments, Console& console);
Result<void> importCommand(const Arguments& arguments, Console& console);
Result<void> approximateFileCommand(const Arguments& arguments, Console& console);

// hardware_commands.cpp
Result<void> generateCommand(const Arguments& arguments, Console& console);
Result<void> verifyCommand(const Arguments& arguments, Console& console);
Result<void> synthCommand(const Arguments& arguments, Console& console);
void showBuilds(const ProjectContents& contents, std::span<const BuildRecord> builds, Console& console);

// deploy_commands.cpp
Result<void> exportCommand(const Arguments& arguments, Console& console);
Result<void> programCommand(const Arguments& arguments, Console& console);
Result<void> validateCommand(const Arguments& arguments, Console& console);
Result<void> mergeCommand(const Arguments& arguments, Console& console);

// study_commands.cpp
Result<void> runCommand(const Arguments& arguments, Console& console);
Result<void> reportCommand(const Arguments& arguments, Console& console);
Result<void> doctorCommand(const Arguments& arguments, Console& console);

}  // namespace softsensor::cli
