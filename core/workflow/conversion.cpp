#include "workflow/conversion.h"

#include <algorithm>

#include <fmt/core.h>

#include "search/ranking.h"
#include "workflow/model_choice.h"

namespace softsensor {
namespace {

constexpr std::size_t kMaxConversions = 1000;

std::vector<std::optional<DigitBudget>> budgetsOf(const ConversionRequest& request) {
    std::vector<std::optional<DigitBudget>> budgets;
    for (const int digits : request.digits) {
        for (const int wordBits : request.wordBits) {
            for (const DigitScale scale : request.scales) {
                budgets.emplace_back(DigitBudget{digits, wordBits, scale});
            }
        }
    }
    return request.digits.empty() ? std::vector<std::optional<DigitBudget>>(1) : budgets;
}

int usualBits(const ModelSpec& source, const DatasetInfo& info, const ConversionRequest& request) {
    if (!source.isFloat()) {
        return source.bits;
    }
    return request.digits.empty() || info.image ? 8 : kMaxBits;
}

/// Unless the request names other bits, a quantised source keeps the widths of its layers.
WidthOverrides widthsFor(const ModelRecord& source, int fold, const ConversionRequest& request) {
    WidthOverrides widths{.inputBits = request.inputBits};
    if (const std::optional<NetworkWidths>& given = source.fold(fold)->widths; given && request.bits.empty()) {
        for (const int bits : given->activationBits) {
            widths.activationBits.push_back(std::max(bits, kMinBits));
        }
        if (request.digits.empty()) {
            widths.weightBits = source.spec.widths.weightBits;
        }
    }
    return widths;
}

}  // namespace

Result<ModelId> findSource(const ProjectContents& contents, const std::string& idOrBest,
                           std::optional<DatasetId> dataset) {
    if (idOrBest != "best") {
        return findModel(contents, idOrBest, dataset);
    }
    ProjectContents originals{.datasets = contents.datasets};
    std::ranges::copy_if(contents.models, std::back_inserter(originals.models), [&](const ModelRecord& model) {
        return !model.spec.conversion && model.scores() && dataset.value_or(model.dataset) == model.dataset;
    });
    if (originals.models.empty()) {
        return fail("there is no model to start from", "Train or import one first.");
    }
    const ModelRecord* const best = bestModel(originals, dataset);
    return (best != nullptr ? best : rankedModels(originals, originals.models.front().dataset).front())->id;
}

Result<std::vector<ModelSpec>> expandConversions(const ProjectContents& contents, const ConversionRequest& request) {
    const int fold = TRY(chooseFold(contents, {request.source}));
    const ModelRecord& source = *contents.model(request.source);
    if (!source.isFinished()) {
        return fail(fmt::format("model {} is only partly trained", source.id), "Train it to the end first.");
    }
    const std::vector<int> widths =
        request.bits.empty() ? std::vector{usualBits(source.spec, contents.dataset(source.dataset)->info, request)}
                             : request.bits;
    const std::size_t count = std::max<std::size_t>(request.digits.size(), 1) * request.wordBits.size() *
                              request.scales.size() * request.methods.size() * widths.size();
    if (count == 0 || count > kMaxConversions) {
        return failUsage(fmt::format("this asks for {} models", count),
                         fmt::format("Ask for 1 to {}.", kMaxConversions));
    }
    std::vector<ModelSpec> specs;
    for (const std::optional<DigitBudget>& budget : budgetsOf(request)) {
        for (const ConversionMethod method : request.methods) {
            for (const int bits : widths) {
                const ModelSpec spec = TRY(resolveSpec(
                    {.hidden = source.spec.hidden,
                     .bits = bits,
                     .widths = widthsFor(source, fold, request),
                     .training = {.engine = source.spec.training.engine,
                                  .epochs = method == ConversionMethod::FineTuned ? request.epochs : std::nullopt},
                     .convolutions = source.spec.convolutions,
                     .conversion = Conversion{static_cast<std::uint64_t>(source.id), method, budget}}));
                if (std::ranges::count(specs, spec) == 0) {
                    specs.push_back(spec);
                }
            }
        }
    }
    return specs;
}

Result<TrainOutcome> convertModel(Project& project, const ConversionRequest& request, const Toolbox& tools,
                                  const TrainObserver& observer, const JobContext& job) {
    const ProjectContents contents = TRY(project.contents());
    const std::vector<ModelSpec> specs = TRY(expandConversions(contents, request));
    const ModelRecord& source = *contents.model(request.source);
    return trainSpecs(project, {{source.dataset, specs, source.foldCount}}, request.threads, tools, observer, job);
}

}  // namespace softsensor
