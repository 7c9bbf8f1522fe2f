#pragma once
// A model in the forms that other programs take.

#include "workflow/prediction.h"

namespace softsensor {

enum class ExportFormat { C, Driver, Vectors, Onnx, Qonnx };

constexpr auto namesOf(ExportFormat) {
    return std::array{"c", "driver", "vectors", "onnx", "qonnx"};
}

/// C and the driver are folders. The others are files.
bool isFolder(ExportFormat format);

/// A safe name: "model-2-c", "model-2.onnx".
std::string exportNameOf(ModelId model, ExportFormat format);

/// Why a model cannot take that form, if it cannot.
Result<void> checkExport(const LoadedModel& model, ExportFormat format);

Result<void> exportModel(const Project& project, const ModelChoice& choice, ExportFormat format,
                         const std::filesystem::path& out, Overwrite overwrite);

}  // namespace softsensor
