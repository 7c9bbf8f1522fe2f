#include "search/exploration.h"

#include <fmt/core.h>

#include "base/json.h"
#include "project/settings_yaml.h"

namespace softsensor {
namespace {

std::string settingOf(DatasetId dataset) {
    return fmt::format("search/{}", dataset);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the library looks for these names.
// Settings go as their YAML, which stays readable when they gain fields.
void to_json(nlohmann::json& out, const Trial& trial) {
    out = {{"spec", toYaml(trial.spec)}, {"usesHistory", trial.usesHistory}, {"errors", trial.errors}};
}
void from_json(const nlohmann::json& in, Trial& trial) {
    trial = {specFromYaml(in.at("spec").get<std::string>()).and_then(resolveSpec).value(), in.at("usesHistory"),
             in.at("errors")};
}
void to_json(nlohmann::json& out, const BuildTarget& target) {
    out = {
        {"model", target.model}, {"fold", target.fold}, {"device", target.device}, {"options", toYaml(target.options)}};
}
void from_json(const nlohmann::json& in, BuildTarget& target) {
    target = {in.at("model"), in.at("fold"), in.at("device"),
              optionsFromYaml(in.at("options").get<std::string>()).value()};
}
// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Goal, minimised, limits, withinPercent, rateHz, devices, board, minutes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CircuitCost, cycles, clockMhz, luts, dsps, ramBlocks, staticMw, dynamicMw,
                                   clockingMw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Circuit, target, deviceName, priceEur, cost)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exploration, goal, circuits, dropped, reusedModels, trainedModels, droppedModels,
                                   seconds, isFinished)

Result<std::optional<Exploration>> loadExploration(const Project& project, DatasetId dataset) {
    const std::string text = TRY(project.setting(settingOf(dataset)));
    if (text.empty()) {
        return std::nullopt;
    }
    try {
        auto exploration = nlohmann::json::parse(text).get<Exploration>();
        exploration.dataset = dataset;
        return exploration;
    } catch (const std::exception& problem) {
        return failAt({project.path()}, std::string("the record of a search is damaged: ") + problem.what(),
                      "Search again.");
    }
}

Result<void> storeExploration(Project& project, const Exploration& exploration) {
    return project.storeSetting(
        settingOf(exploration.dataset),
        nlohmann::json(exploration).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace softsensor
