#include "workflow/hardware.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "base/files.h"
#include "base/parallel.h"
#include "base/sha256.h"
#include "base/version.h"
#include "report/wording.h"
#include "toolchain/vendor_flow.h"
#include "toolchain/vendor_import.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

/// A design, with the place and the key under which the project keeps its results.
struct KeyedDesign {
    Design design;
    BuildTarget target;
    std::string key;
};

/// A dense first layer is a convolution whose window covers the image. Such a circuit keeps the pixels in RAM, where
/// it would otherwise need a flip-flop for every bit of them.
void readAsImage(QuantizedNetwork& network, const ImageShape& image) {
    if (const auto* const first = std::get_if<DenseLayer>(&network.layers.front())) {
        network.layers.front() = Convolution<DenseLayer>{{image, {image.height}, {image.width}}, *first};
    }
}

/// For the folder's README.
QuantizedNetwork withUnits(QuantizedNetwork network, const DatasetInfo& info) {
    for (std::size_t index = 0; index < std::min(info.inputs.size(), network.inputStage.columns.size()); ++index) {
        network.inputStage.columns[index].name = labelOf(info.inputs[index]);
    }
    for (std::size_t index = 0; index < std::min(info.targets.size(), network.outputs.size()); ++index) {
        network.outputs[index].name = labelOf(info.targets[index]);
    }
    return network;
}

Result<KeyedDesign> prepare(const Project& project, const BuildRequest& request) {
    const Device device = TRY(findDevice(request.device));
    const LoadedModel model = TRY(loadModel(project, request.model));
    const QuantizedNetwork network = withUnits(TRY(circuitNetwork(model, request.options)), model.info);
    const Dataset dataset = TRY(project.loadDataset(model.record.dataset));
    KeyedDesign keyed{.design = TRY(generateDesign(network, dataset.inputs, model.title(), device, request.options)),
                      .target = {model.record.id, model.fold, request.device, request.options}};
    std::string hashes = programVersion() + readFile(request.device).value_or("");
    for (const auto& [name, contents] : keyed.design.files) {
        hashes += name == "README.md" ? "" : name + sha256(contents);
    }
    keyed.key = sha256(hashes);
    return keyed;
}

Result<BuildRecord> recordOf(const Project& project, const KeyedDesign& keyed) {
    return TRY(project.findBuild(keyed.target, keyed.key))
        .value_or(BuildRecord{.target = keyed.target, .deviceName = keyed.design.device.name});
}

// Only a success is reused: a failure may have been the fault of a tool that has been replaced since.
Result<void> ensureSynthesised(Project& project, const KeyedDesign& keyed, const Toolbox& tools,
                               const JobContext& job) {
    const BuildRecord known = TRY(recordOf(project, keyed));
    if (known.synthesis && !known.synthesis->problem) {
        job.onLog("The project already holds this synthesis.");
        return {};
    }
    const Synthesis synthesis = TRY(synthesiseDesign(keyed.design, tools, job));
    return project.storeSynthesis(keyed.target, known.deviceName, keyed.key, synthesis);
}

/// Simulates the very bitstream that the user gets.
Result<Verification> checkBitstream(Project& project, const KeyedDesign& keyed, const Toolbox& tools,
                                    const JobContext& job) {
    if (!keyed.design.makesBitstream()) {
        return failUsage("the open tools make a bitstream only for an iCE40 on a board with pins",
                         "Verify the netlist instead.");
    }
    TRY(ensureSynthesised(project, keyed, tools, job));
    const BuildRecord build = TRY(recordOf(project, keyed));
    if (const std::optional<Error>& problem = build.synthesis->problem) {
        return Failure(*problem);
    }
    return verifyBitstream(keyed.design, TRY(project.loadProducts(build.id))[kBitstreamFile], tools, job);
}

Result<Verification> check(Project& project, const KeyedDesign& keyed, const BuildRecord& known,
                           VerificationLevel level, const Toolbox& tools, const JobContext& job) {
    if (level == VerificationLevel::Rtl) {
        return verifyRtl(keyed.design, tools, job);
    }
    if (level == VerificationLevel::Bitstream) {
        return checkBitstream(project, keyed, tools, job);
    }
    if (known.synthesis && known.synthesis->netlistCheck && known.synthesis->netlistCheck->passed()) {
        job.onLog("Synthesis has already simulated this netlist.");
        return *known.synthesis->netlistCheck;
    }
    return verifyNetlist(keyed.design, tools, job);
}

Result<void> ensureVerified(Project& project, const KeyedDesign& keyed, VerificationLevel level, const Toolbox& tools,
                            const JobContext& job) {
    const BuildRecord known = TRY(recordOf(project, keyed));
    if (const Verification* const earlier = known.verificationAt(level); earlier != nullptr && earlier->passed()) {
        job.onLog("The project already holds this verification.");
        return {};
    }
    const Verification verification = TRY(check(project, keyed, known, level, tools, job));
    return project.storeVerification(keyed.target, known.deviceName, keyed.key, verification);
}

using Revision = std::function<Result<Synthesis>(const Design&, Synthesis)>;

Result<BuildRecord> reviseSynthesis(Project& project, const BuildRequest& request, const Revision& revise,
                                    const Toolbox& tools, const JobContext& job) {
    const KeyedDesign keyed = TRY(prepare(project, request));
    if (!TRY(recordOf(project, keyed)).synthesis) {
        TRY(ensureSynthesised(project, keyed, tools, job));
    }
    const BuildRecord build = TRY(recordOf(project, keyed));
    Synthesis ours = build.synthesis.value();
    ours.products = TRY(project.loadProducts(build.id));
    const Synthesis revised = TRY(revise(keyed.design, std::move(ours)));
    TRY(project.storeSynthesis(keyed.target, build.deviceName, keyed.key, revised));
    return recordOf(project, keyed);
}

}  // namespace

Result<QuantizedNetwork> circuitNetwork(LoadedModel model, const CircuitOptions& options) {
    auto* const network = std::get_if<QuantizedNetwork>(&model.network);
    if (network == nullptr) {
        return fail(fmt::format("model {} is FP32, and circuits compute in integers", model.record.id),
                    "Choose a model with 16 bits or fewer, or quantise this one.");
    }
    if (model.info.image && options.architecture == Architecture::Parallel) {
        readAsImage(*network, *model.info.image);
    }
    return std::move(*network);
}

Result<Design> designModel(const Project& project, const BuildRequest& request) {
    return TRY(prepare(project, request)).design;
}

Result<BuildRecord> verifyModel(Project& project, const BuildRequest& request, VerificationLevel level,
                                const Toolbox& tools, const JobContext& job) {
    const KeyedDesign keyed = TRY(prepare(project, request));
    TRY(ensureVerified(project, keyed, level, tools, job));
    return recordOf(project, keyed);
}

Result<BuildRecord> synthesiseModel(Project& project, const BuildRequest& request, const Toolbox& tools,
                                    const JobContext& job) {
    const KeyedDesign keyed = TRY(prepare(project, request));
    TRY(ensureSynthesised(project, keyed, tools, job));
    return recordOf(project, keyed);
}

Result<BuildRecord> importVendorReports(Project& project, const BuildRequest& request,
                                        std::span<const fs::path> reports, const Toolbox& tools,
                                        const JobContext& job) {
    std::vector<VendorReport> read;
    for (const fs::path& file : reports) {
        const std::string text = TRY(readFile(file));
        read.push_back(TRY(readVendorReport(file, text)));
    }
    const auto importAll = [&](const Design& design, Synthesis synthesis) -> Result<Synthesis> {
        for (const VendorReport& report : read) {
            TRY(importVendorReport(report, design.device, synthesis));
        }
        return synthesis;
    };
    return reviseSynthesis(project, request, importAll, tools, job);
}

Result<BuildRecord> runVendorTool(Project& project, const BuildRequest& request, const Toolbox& tools,
                                  const JobContext& job) {
    const auto run = [&](const Design& design, Synthesis synthesis) {
        return runVendorFlow(design, std::move(synthesis), tools, job);
    };
    return reviseSynthesis(project, request, run, tools, job);
}

Result<std::vector<BuildRecord>> buildModels(Project& project, std::span<const BuildRequest> requests,
                                             const Toolbox& tools, const std::function<void()>& onProjectChanged,
                                             const JobContext& job) {
    std::vector<KeyedDesign> designs;
    for (const BuildRequest& request : requests) {
        if (job.stop.stop_requested()) {
            return cancelled();
        }
        designs.push_back(TRY(prepare(project, request)));
    }
    // Syntheses take longest, so they start first, and the simulations fill the cores that they leave.
    constexpr std::size_t kSimulationsPerSynthesis = 8;
    const auto allWork = static_cast<double>(designs.size() * (kSimulationsPerSynthesis + 1));
    std::atomic<std::size_t> doneWork = 0;
    const auto runStep = [&](std::size_t step) {
        const KeyedDesign& keyed = designs[step % designs.size()];
        const std::string& device = keyed.design.device.name;
        const JobContext part{
            .stop = job.stop,
            .onProgress =
                [&](const Progress& progress) {
                    job.onProgress({device + ": " + progress.stage, static_cast<double>(doneWork) / allWork});
                },
            .onLog = [&](std::string_view line) { job.onLog(fmt::format("[{}] {}", device, line)); }};
        const bool isSynthesis = step < designs.size();
        const Result<void> outcome = isSynthesis ? ensureSynthesised(project, keyed, tools, part)
                                                 : ensureVerified(project, keyed, VerificationLevel::Rtl, tools, part);
        doneWork += isSynthesis ? kSimulationsPerSynthesis : 1;
        return outcome.map(onProjectChanged);
    };
    TRY(forEachInParallel(2 * designs.size(), availableCores(), runStep));
    std::vector<BuildRecord> builds;
    for (const KeyedDesign& keyed : designs) {
        builds.push_back(TRY(recordOf(project, keyed)));
    }
    return builds;
}

Result<void> forgetStaleFailures(Project& project, DatasetId dataset) {
    const ProjectContents contents = TRY(project.contents());
    for (const BuildRecord& build : contents.builds) {
        if (build.problem() && contents.model(build.target.model)->dataset == dataset) {
            // A device's file may be gone, and then its build is not the search's concern.
            if (const Result<KeyedDesign> keyed = prepare(project, requestOf(build.target))) {
                TRY(project.removeStaleBuild(build.target, keyed->key));
            }
        }
    }
    return {};
}

Result<ExportedDesign> exportDesign(const Project& project, const BuildRequest& request, const fs::path& folder,
                                    Overwrite overwrite) {
    KeyedDesign keyed = TRY(prepare(project, request));
    const BuildRecord build = TRY(recordOf(project, keyed));
    FileSet products = TRY(project.loadProducts(build.id));
    if (!build.hasBitstream) {
        products.erase(kBitstreamFile);
    }
    keyed.design.files.merge(products);
    TRY(exportFolder(folder, keyed.design.files, overwrite));
    return ExportedDesign{std::move(keyed.design),
                          build.hasBitstream ? std::optional(folder / kBitstreamFile) : std::nullopt};
}

BuildRequest requestOf(const BuildTarget& target) {
    return {{target.model, target.fold}, target.device, target.options};
}

bool makesBitstream(const BuildRequest& request) {
    const Result<Device> device = findDevice(request.device);
    const Result<Board> board = findBoard(request.options.board.value_or(device ? device->defaultBoard : ""));
    return device && board && Design{.device = *device, .board = *board}.makesBitstream();
}

std::string folderNameOf(const ProjectContents& contents, const BuildRequest& request) {
    const std::optional<int> fold = request.model.fold;
    const bool isUsualFold = !fold || chooseFold(contents, {request.model.model}) == *fold;
    const CircuitOptions& options = request.options;
    std::string name =
        fmt::format("model-{}-{}-{}{}{}{}{}{}", request.model.model, fs::path(request.device).stem().string(),
                    nameOf(options.architecture), options.lanes ? fmt::format("-{}-lanes", *options.lanes) : "",
                    options.deadlineUs ? fmt::format("-{}us", *options.deadlineUs) : "",
                    options.board ? "-" + fs::path(*options.board).stem().string() : "",
                    options.multipliers ? "-" + nameOf(*options.multipliers) : "",
                    options.clockMhz ? fmt::format("-{}mhz", *options.clockMhz) : "") +
        (isUsualFold ? "" : fmt::format("-fold-{}", *fold));
    const auto isPlain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '-';
    };
    std::ranges::replace_if(name, std::not_fn(isPlain), '_');
    return name;
}

}  // namespace softsensor
