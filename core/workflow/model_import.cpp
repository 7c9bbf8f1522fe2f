#include "workflow/model_import.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/random.h"
#include "base/sha256.h"
#include "base/text.h"
#include "exchange/onnx_import.h"
#include "process/run_process.h"
#include "train/train_fold.h"
#include "train/trainee.h"
#include "workflow/conversion.h"
#include "workflow/data_import.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kStandInRows = 2000;

/// TorchScript is a ZIP archive.
Result<std::string> readOnnxFile(const fs::path& file) {
    std::string bytes = TRY(readFile(file));
    if (bytes.starts_with("PK\x03\x04")) {
        return failAt({file}, "this looks like a PyTorch file, which holds code",
                      "Export it as ONNX. To approximate it as it is, name it as TorchScript (--torchscript).");
    }
    return bytes;
}

Result<void> checkSize(const fs::path& file, const FloatNetwork& network) {
    if (std::max(network.inputStage.columns.size(), network.outputs.size()) > kMaxColumns) {
        return failAt({file}, fmt::format("the model has over {} inputs or outputs", kMaxColumns),
                      "Its weights can still be approximated in its file.");
    }
    return {};
}

Result<DatasetId> addStandInData(Project& project, const fs::path& file, const FloatNetwork& network) {
    TRY(checkSize(file, network));
    const bool readsImages = windowOf(network.layers.front()) != nullptr;
    Dataset dataset{.inputs = {.readings = {kStandInRows, network.inputStage.columns.size()}},
                    .split = TRY(makeSplit(SplitKind::Forward, kStandInRows))};
    Random random(1);
    std::ranges::generate(dataset.inputs.readings.cells(),
                          [&] { return readsImages ? std::abs(random.symmetric()) : random.symmetric(); });
    dataset.targets = predict(network, dataset.inputs);
    DatasetInfo info{.name = printable(file.stem().string()),
                     .synthetic = true,
                     .rowCount = kStandInRows,
                     .splitKind = SplitKind::Forward,
                     .warnings = {fmt::format("These inputs are random, from {} to 1, and the targets are the model's "
                                              "own outputs. Quantising fits its ranges to them, so import the model "
                                              "into a project with real data before you build it.",
                                              readsImages ? 0 : -1)}};
    const auto name = [](const char* kind, std::size_t count, auto& names, auto& signals) {
        for (std::size_t index = 1; index <= count; ++index) {
            signals.push_back({names.emplace_back(fmt::format("{} {}", kind, index))});
        }
    };
    name("Input", dataset.inputs.readings.columns(), dataset.inputNames, info.inputs);
    name("Output", dataset.targets.columns(), dataset.targetNames, info.targets);
    info.baselines = measureBaselines(dataset);
    return project.addDataset(info, dataset);
}

/// It holds another model's outputs, so it can score no new one.
bool isStandIn(const DatasetInfo& info) {
    return info.synthetic && info.sources.empty();
}

Result<void> checkImageShape(const fs::path& file, const FloatNetwork& network, const Dataset& dataset) {
    const Window* const window = windowOf(network.layers.front());
    if (window != nullptr && window->input.height > 1 && dataset.image && window->input != *dataset.image) {
        return failAt(
            {file},
            fmt::format("the model reads images of {} by {}, but the data set's are {} by {}", window->input.width,
                        window->input.height, dataset.image->width, dataset.image->height),
            "Add images of the model's size.");
    }
    return {};
}

Result<DatasetId> matchingDataset(const ProjectContents& contents, std::optional<DatasetId> chosen,
                                  const fs::path& file, const FloatNetwork& network) {
    const std::size_t inputs = network.inputStage.columns.size();
    std::vector<DatasetId> matches;
    std::vector<std::string> others;
    for (const auto& [id, info] : contents.datasets) {
        if (chosen ? id != *chosen : isStandIn(info)) {
            continue;
        }
        if (info.inputs.size() == inputs && info.targets.size() == network.outputs.size()) {
            matches.push_back(id);
        } else {
            others.push_back(
                fmt::format("{} has {} and {}", inQuotes(info.name), info.inputs.size(), info.targets.size()));
        }
    }
    if (matches.size() > 1) {
        return failAt({file}, "the model fits several data sets", "Choose one (--dataset).");
    }
    if (matches.empty()) {
        return failAt(
            {file},
            fmt::format("the model has {} inputs and {} outputs, but {}", inputs, network.outputs.size(),
                        fmt::join(others, ", and ")),
            "Add data with as many inputs and targets, in the model's order, or import it into a new project.");
    }
    return matches.front();
}

void adoptSignals(FloatNetwork& network, const Dataset& dataset) {
    std::vector<InputColumn>& columns = network.inputStage.columns;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index] = {dataset.inputNames[index], HUGE_VAL, -HUGE_VAL};
    }
    for (const std::size_t row : dataset.split.trainingRows(0)) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index].lowest = std::min(columns[index].lowest, dataset.inputs.readings(row, index));
            columns[index].highest = std::max(columns[index].highest, dataset.inputs.readings(row, index));
        }
    }
    for (std::size_t index = 0; index < network.outputs.size(); ++index) {
        network.outputs[index].name = dataset.targetNames[index];
    }
}

ModelSpec specOf(const FloatNetwork& network, ImportedFile file) {
    ModelSpec spec{.bits = kFloatBits,
                   .training = {.engine = hasWindows(network.layers) ? Engine::Torch : Engine::Fused},
                   .imported = std::move(file)};
    const FloatDenseLayer* const last = weightLayersOf(network).back();
    for (const FloatLayer& layer : network.layers) {
        if (const FloatDenseLayer* const neurons = neuronsOf(layer); neurons != nullptr && neurons != last) {
            (windowOf(layer) != nullptr ? spec.convolutions : spec.hidden).push_back(outputOf(layer).maps);
        }
    }
    return spec;
}

Result<ApproximatedFile> approximateScript(const FileApproximationRequest& request, const Toolbox& tools,
                                           const JobContext& job) {
    const TemporaryFolder folder = TRY(TemporaryFolder::make());
    const fs::path worker = TRY(tools.find(Tool::TorchWorker));
    const DigitBudget& budget = request.budget;
    TRY(runChecked({.program = worker,
                    .arguments = {fs::absolute(request.file), fs::absolute(*request.scriptImages),
                                  std::to_string(budget.digits), std::to_string(budget.wordBits), nameOf(budget.scale)},
                    .folder = folder.path(),
                    .timeLimit = std::chrono::hours(2)},
                   job));
    ApproximatedFile result{.report = TRY(readFile(folder.path() / "report").and_then(decodeFileApproximation))};
    result.bytes = TRY(readFile(folder.path() / "model.pt"));
    return result;
}

}  // namespace

Result<Project> createProjectForModel(const fs::path& path, const fs::path& file) {
    const std::string bytes = TRY(readOnnxFile(file));
    TRY(importOnnx(file, bytes).and_then(std::bind_front(checkSize, file)));
    return Project::create(path);
}

Result<ImportedModel> importModel(Project& project, const fs::path& file, std::optional<DatasetId> dataset,
                                  const JobContext& job) {
    const std::string bytes = TRY(readOnnxFile(file));
    FloatNetwork network = TRY(importOnnx(file, bytes));
    const ProjectContents contents = TRY(project.contents());
    const bool lacksData =
        contents.datasets.empty() ||
        (!dataset && std::ranges::all_of(contents.datasets, [](const auto& record) { return isStandIn(record.info); }));
    const DatasetId id =
        TRY(lacksData ? addStandInData(project, file, network) : matchingDataset(contents, dataset, file, network));
    job.onProgress({.stage = "Scoring the model"});
    FoldResult result;
    {
        const Dataset data = TRY(project.loadDataset(id));
        TRY(checkImageShape(file, network, data));
        adoptSignals(network, data);
        result.network = network;
        assess(*result.network, data, result.summary);
    }
    const ModelSpec spec = specOf(network, {printable(file.filename().string()), sha256(bytes)});
    ImportedModel imported{.models = TRY(project.addModels(id, std::array{spec}, 1))};
    TRY(project.storeFold(imported.models.front(), result));
    imported.notes = lacksData ? TRY(project.contents()).dataset(id)->info.warnings
                               : std::vector<std::string>{
                                     "The model reads the inputs in the data set's order. Its test "
                                     "figures hold only if it was not trained on the test rows."};
    if (const std::optional<int> bits = givenBits(network)) {
        const ConversionRequest request{.source = imported.models.front(), .bits = {*bits}};
        imported.models.insert(imported.models.begin(),
                               TRY(convertModel(project, request, {}, {}, job)).models.front());
        imported.notes.push_back(fmt::format(
            "Model {} has the file's codes, and can become a circuit. It rounds ties up, where QONNX rounds them to "
            "even. Model {} computes exactly as the file does.",
            imported.models[0], imported.models[1]));
    }
    return imported;
}

Result<FileApproximation> approximateFile(const FileApproximationRequest& request, Overwrite overwrite,
                                          const Toolbox& tools, const JobContext& job) {
    TRY(validate(request.budget));
    if (std::error_code ignored; fs::equivalent(request.file, request.out, ignored)) {
        return failAt({request.out}, "the approximation would replace its original", "Choose another name for it.");
    }
    TRY(guardFile(request.out, overwrite,
                  [](std::string_view bytes) { return bytes.find(kApproximationMark) != std::string_view::npos; }));
    job.onProgress({.stage = "Approximating"});
    const auto approximate = [&](const std::string& bytes) {
        return approximateOnnx(request.file, bytes, request.budget);
    };
    ApproximatedFile result = TRY(request.scriptImages ? approximateScript(request, tools, job)
                                                       : readOnnxFile(request.file).and_then(approximate));
    TRY(writeFile(request.out, result.bytes));
    return std::move(result.report);
}

}  // namespace softsensor
