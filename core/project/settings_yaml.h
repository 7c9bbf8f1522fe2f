#pragma once
// The YAML keys of the settings, listed once for reading and writing, in project files and in studies.

#include "hdl/circuit_options.h"
#include "train/model_spec.h"

namespace softsensor {

/// Calls visit(key, field) for each field that a ModelSpec and a Grid share. `settings` may be const.
template <typename Settings, typename Visit>
void visitModelFields(Settings& settings, const Visit& visit) {
    visit("hidden", settings.hidden);
    visit("convolutions", settings.convolutions);
    visit("bits", settings.bits);
    visit("input-bits", settings.widths.inputBits);
    visit("output-bits", settings.widths.outputBits);
    visit("weight-bits", settings.widths.weightBits);
    visit("activation-bits", settings.widths.activationBits);
    visit("recipe", settings.training.recipe);
    visit("history", settings.training.history);
    visit("start", settings.training.start);
    visit("restarts", settings.training.restarts);
    visit("epochs", settings.training.epochs);
    visit("patience", settings.training.patience);
    visit("engine", settings.training.engine);
    visit("seed", settings.training.seed);
}

/// The same for CircuitOptions and a study's hardware plan.
template <typename Settings, typename Visit>
void visitCircuitFields(Settings& settings, const Visit& visit) {
    visit("lanes", settings.lanes);
    visit("deadline-us", settings.deadlineUs);
    visit("board", settings.board);
    visit("multipliers", settings.multipliers);
    visit("clock-mhz", settings.clockMhz);
}

/// For a reader: "seed 1", "hidden 30,20", for each field that is set.
std::vector<std::string> settingLines(const ModelSpec& spec);

/// Equal values give equal text, so the text can serve as a key.
std::string toYaml(const ModelSpec& spec);
std::string toYaml(const CircuitOptions& options);
Result<ModelSpec> specFromYaml(std::string_view text);
Result<CircuitOptions> optionsFromYaml(std::string_view text);

}  // namespace softsensor
