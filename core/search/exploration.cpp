#include "search/exploration.h"

#include <fmt/core.h>

#include "base/json.h"
#include "project/settings_yaml.h"

namespace softsensor {
namespace {

std::string settingOf(DatasetId dataset) {
    return fmt::format("search/{}", dataset);
}

template <typename T>
T valueOrThrow(Result<T> result) {
    return result ? *std::move(result) : throw std::invalid_argument(result.error().cause);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the library looks for these names.
void to_json(nlohmann::json& out, const ModelSpec& spec) {
    out = toYaml(spec);
}
void from_json(const nlohmann::json& in, ModelSpec& spec) {
    spec = valueOrThrow(specFromYaml(in.get<std::string>()).and_then(resolveSpec));
}
void to_json(nlohmann::json& out, const CircuitOptions& options) {
    out = toYaml(options);
}
void from_json(const nlohmann::json& in, CircuitOptions& options) {
    options = valueOrThrow(optionsFromYaml(in.get<std::string>()));
}
// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Goal, minimised, limits, withinPercent, rateHz, devices, board, minutes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildTarget, model, fold, device, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CircuitCost, cycles, clockMhz, luts, dsps, ramBlocks, staticMw, dynamicMw,
                                   clockingMw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Circuit, target, deviceName, priceEur, cost)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, spec, usesHistory, errors)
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
