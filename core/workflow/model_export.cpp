#include "workflow/model_export.h"

#include <fmt/core.h>

#include "base/files.h"
#include "exchange/onnx_export.h"
#include "firmware/board_vectors.h"
#include "firmware/c_driver.h"
#include "firmware/c_model.h"
#include "workflow/hardware.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

Result<void> exportFirmware(const Project& project, const LoadedModel& model, ExportFormat format, const fs::path& out,
                            Overwrite overwrite) {
    const auto& network = std::get<QuantizedNetwork>(model.network);
    if (format == ExportFormat::C) {
        return exportFolder(out, cModelSources(network, model.title()), overwrite);
    }
    const Dataset dataset = TRY(project.loadDataset(model.record.dataset));
    // Those of the usual circuit, which a board's log is compared with.
    const TestVectors vectors = TRY(circuitNetwork(model, {}).and_then(
        [&](const QuantizedNetwork& read) { return makeVectors(read, dataset.inputs); }));
    if (format == ExportFormat::Driver) {
        return exportFolder(out, TRY(cDriverSources(network, vectors, model.title())), overwrite);
    }
    TRY(guardFile(out, overwrite, isVectorsCsv));
    return writeFile(out, vectorsCsv(vectors, network.channelCount()));
}

}  // namespace

bool isFolder(ExportFormat format) {
    return format == ExportFormat::C || format == ExportFormat::Driver;
}

std::string exportNameOf(ModelId model, ExportFormat format) {
    const char* const ending = isFolder(format) ? "" : format == ExportFormat::Vectors ? ".csv" : ".onnx";
    return fmt::format("model-{}{}{}", model, format == ExportFormat::Onnx ? "" : "-" + nameOf(format), ending);
}

Result<void> checkExport(const LoadedModel& model, ExportFormat format) {
    const ModelId id = model.record.id;
    if (format == ExportFormat::Onnx) {
        return !needsQonnx(model.network) ? Result<void>()
                                          : fail(fmt::format("model {} is quantised, and plain ONNX is for FP32", id),
                                                 "Export it as QONNX, or choose an FP32 model.");
    }
    if (format == ExportFormat::Qonnx) {
        return needsQonnx(model.network) ? checkOnnxExport(model.network)
                                         : fail(fmt::format("model {} is FP32, and QONNX is for quantised models", id),
                                                "Export it as ONNX, or quantise it.");
    }
    if (!std::holds_alternative<QuantizedNetwork>(model.network)) {
        return fail(fmt::format("model {} is FP32, and firmware computes in integers", id),
                    "Choose a model with 16 bits or fewer, or quantise this one.");
    }
    return {};
}

Result<void> exportModel(const Project& project, const ModelChoice& choice, ExportFormat format, const fs::path& out,
                         Overwrite overwrite) {
    std::error_code ignored;
    if (out.empty()) {
        return failUsage("the export has no name", "Give it one.");
    }
    if (fs::exists(out, ignored) && fs::is_directory(out, ignored) != isFolder(format)) {
        return failAt({out},
                      isFolder(format) ? "this is a file, and the export is a folder"
                                       : "this is a folder, and the export is one file",
                      "Choose another name.");
    }
    const LoadedModel model = TRY(loadModel(project, choice));
    TRY(checkExport(model, format));
    if (format != ExportFormat::Onnx && format != ExportFormat::Qonnx) {
        return exportFirmware(project, model, format, out, overwrite);
    }
    TRY(guardFile(out, overwrite, isOwnOnnx));
    return writeFile(out, TRY(exportOnnx(model.network, model.title())));
}

}  // namespace softsensor
