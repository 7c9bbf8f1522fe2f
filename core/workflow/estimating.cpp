#include "workflow/estimating.h"

#include <fmt/core.h>

#include "cost/estimates.h"
#include "report/hardware_figures.h"
#include "report/wording.h"
#include "search/sketch.h"

namespace softsensor {
namespace {

/// Several times what any device holds. Sketching more would take seconds.
constexpr double kMostSketchedBits = 4e6;

double weightBitsOf(const ModelSpec& spec, const DatasetInfo& info) {
    double weights = 0;
    auto inputs = static_cast<double>(info.inputs.size());
    for (const int neurons : spec.hidden) {
        weights += std::exchange(inputs, neurons) * neurons;
    }
    return (weights + inputs * static_cast<double>(info.targets.size())) * spec.bits;
}

/// What training has chosen for another model with the same request.
std::optional<SketchInputs> knownInputs(const ProjectContents& contents, DatasetId dataset, const ModelSpec& spec) {
    for (const ModelRecord& model : contents.models) {
        const FoldSummary* const fold = model.fold(0);
        if (model.dataset == dataset && model.spec.isTrainedHere() && fold != nullptr && fold->widths &&
            model.spec.training.history == spec.training.history &&
            model.spec.training.recipe == spec.training.recipe &&
            model.spec.widths.inputBits == spec.widths.inputBits) {
            return SketchInputs{fold->widths->inputBits, fold->history.value_or(HistoryChoice{}).taps};
        }
    }
    return std::nullopt;
}

CircuitForecast forecastOf(std::string name, const Result<Design>& design) {
    if (!design) {
        return {.name = std::move(name), .obstacle = design.error().cause};
    }
    const std::optional<std::string> shortage = expectedShortage(*design);
    return {std::move(name), shortage ? std::nullopt : std::optional(estimateCost(*design)), shortage.value_or("")};
}

using Planner = std::function<Result<Design>(const Device&, const CircuitOptions&)>;

Result<Forecast> forecastWith(std::string subject, const HardwarePlan& plan, const Planner& planner) {
    Forecast forecast{std::move(subject)};
    for (const BuildRequest& request : requestsFor({}, plan)) {
        const Device device = TRY(findDevice(request.device));
        forecast.circuits.push_back(
            forecastOf(device.name + (plan.architectures.size() > 1 ? ", " + nameOf(request.options.architecture) : ""),
                       planner(device, request.options)));
    }
    return forecast;
}

}  // namespace

std::optional<std::string> expectedShortage(const Design& design) {
    if (isExpectedToFit(design)) {
        return std::nullopt;
    }
    const std::vector<ResourceUse> resources = estimateResources(design);
    const ResourceUse& fullest = *std::ranges::max_element(resources, {}, &ResourceUse::percent);
    return fmt::format("{}, with {:.0f} % of the {}", fullest.percent() > 100 ? "does not fit" : "may not route",
                       fullest.percent(), nameOf(fullest.resource));
}

Result<Forecast> forecastSpec(const ProjectContents& contents, DatasetId dataset, const ModelSpec& spec,
                              const HardwarePlan& plan) {
    const DatasetInfo& info = contents.dataset(dataset)->info;
    const std::string name = shapeName(spec) + " " + precisionName(spec);
    if (spec.isFloat() || info.image || !spec.convolutions.empty()) {
        return Forecast{name + (spec.isFloat() ? " does not become a circuit." : " is costed once it is trained.")};
    }
    const std::optional<SketchInputs> inputs = knownInputs(contents, dataset, spec);
    const bool mayGainHistory = !inputs && spec.training.history == HistoryMode::Auto;
    const std::string subject =
        fmt::format("{}, estimated{}", name, mayGainHistory ? " without the history that training may add" : "");
    if (weightBitsOf(spec, info) > kMostSketchedBits) {
        return forecastWith(subject, plan, [](const auto&...) { return fail("does not fit, by far", {}); });
    }
    const QuantizedNetwork network = sketchNetwork(spec, info, inputs.value_or(SketchInputs{}));
    return forecastWith(subject, plan, std::bind_front(planDesign, std::cref(network)));
}

Result<Forecast> forecastGrid(const ProjectContents& contents, DatasetId dataset, const Grid& grid,
                              const HardwarePlan& plan) {
    const std::vector<ModelSpec> specs = TRY(expandGrid(grid));
    const ModelSpec& largest = *std::ranges::max_element(specs, {}, [&](const ModelSpec& spec) {
        return spec.isFloat() ? 0 : weightBitsOf(spec, contents.dataset(dataset)->info);
    });
    return forecastSpec(contents, dataset, largest, plan);
}

Result<Forecast> forecastModel(const Project& project, const ModelChoice& choice, const HardwarePlan& plan) {
    const LoadedModel model = TRY(loadModel(project, choice));
    return forecastWith(modelName(model.record) + ", estimated", plan,
                        [&](const Device& device, const CircuitOptions& options) {
                            return circuitNetwork(model, options).and_then([&](const QuantizedNetwork& network) {
                                return planDesign(network, device, options);
                            });
                        });
}

}  // namespace softsensor
