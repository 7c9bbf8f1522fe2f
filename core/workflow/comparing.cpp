#include "workflow/comparing.h"

#include "cost/estimates.h"
#include "report/data_figures.h"
#include "report/device_sections.h"
#include "report/grid_sections.h"
#include "report/paper_section.h"
#include "workflow/model_choice.h"

namespace softsensor {
namespace {

constexpr std::size_t kMostSignals = 8;

Result<void> addTopic(DocumentBlocks& blocks, const Project& project, const ProjectContents& contents,
                      const DatasetRecord& dataset, Topic topic) {
    if (topic == Topic::Data) {
        const Dataset rows = dataset.info.image ? Dataset() : TRY(project.loadDataset(dataset.id));
        addSignals(blocks, dataset.info, chartSignals(dataset.info, rows, Detail::Full));
    } else if (topic == Topic::Resources) {
        addResources(blocks, contents, dataset);
    } else if (topic == Topic::SpeedAndEnergy) {
        addSpeedAndEnergy(blocks, contents, dataset);
    } else if (topic == Topic::Paper) {
        addPaperComparison(blocks, contents, dataset, TRY(estimatePaperCircuits(project, contents, dataset)));
    } else {
        for (std::size_t target = 0; target < dataset.info.scoredTargets(); ++target) {
            (topic == Topic::Accuracy ? addHeatmaps : addQuantisation)(blocks, contents, dataset, target);
        }
    }
    return {};
}

}  // namespace

Result<DocumentBlocks> compare(const Project& project, const ProjectContents& contents, const Selection& selection,
                               Topic topic) {
    const ProjectContents chosen = selectFrom(contents, selection);
    DocumentBlocks blocks;
    if (topic == Topic::SideBySide) {
        addSideBySide(blocks, chosen);
        return blocks;
    }
    for (const DatasetRecord& dataset : chosen.datasets) {
        const std::size_t first = blocks.size();
        TRY(addTopic(blocks, project, chosen, dataset, topic));
        for (DocumentBlock& block : std::span(blocks).subspan(first)) {
            if (auto* const heading = std::get_if<Heading>(&block); heading != nullptr && chosen.datasets.size() > 1) {
                heading->text = datasetTitle(dataset.info) + " – " + heading->text;
            }
        }
    }
    return blocks;
}

std::string whatItNeeds(Topic topic) {
    constexpr std::array kNeeds{"Choose at least one trained model.",
                                "Choose a data set of sensor readings.",
                                "Choose models of several depths or widths, to see their heatmaps.",
                                "This needs the same shapes at several bit widths, such as 32, 8 and 4.",
                                "Build a circuit of one of the chosen models first.",
                                "Build circuits of the chosen models first.",
                                "Run the paper's study on DS1, and choose its models of both recipes."};
    return kNeeds.at(static_cast<std::size_t>(topic));
}

std::vector<XyChart> chartSignals(const DatasetInfo& info, const Dataset& rows, Detail detail) {
    std::vector<XyChart> charts;
    const std::size_t count = info.image ? 0 : info.inputs.size() + info.targets.size();
    for (std::size_t shown = 0; shown < std::min(count, kMostSignals); ++shown) {
        charts.push_back(signalChart(info, rows, (info.inputs.size() + shown) % count, 0));
        if (detail == Detail::ForPaper) {
            thinLines(charts.back());
        }
    }
    return charts;
}

Result<std::vector<Circuit>> estimatePaperCircuits(const Project& project, const ProjectContents& contents,
                                                   const DatasetRecord& dataset) {
    std::vector<Circuit> circuits;
    for (const ModelRecord* const model : paperBaselines(contents, dataset)) {
        const int fold = TRY(chooseFold(contents, {model->id}));
        const Network network = TRY(project.loadNetwork(model->id, fold));
        const auto* const quantized = std::get_if<QuantizedNetwork>(&network);
        if (quantized == nullptr) {
            continue;
        }
        for (const Device& device : builtInDevices()) {
            const CircuitOptions options{.architecture = Architecture::Sequential};
            const Result<Design> design = planDesign(*quantized, device, options);
            if (design && isExpectedToFit(*design)) {
                circuits.push_back({.target = {model->id, fold, device.id, options}, .cost = estimateCost(*design)});
            }
        }
    }
    return circuits;
}

}  // namespace softsensor
