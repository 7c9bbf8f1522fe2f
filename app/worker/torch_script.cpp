#include "worker/torch_script.h"

#include <ATen/ops/from_blob.h>
#include <torch/csrc/jit/serialization/import.h>

#include "base/text.h"
#include "data/idx_images.h"
#include "data/metrics.h"
#include "train/sampling.h"

namespace softsensor {
namespace {

Result<TopAccuracy> score(torch::jit::Module& model, const Dataset& images) {
    constexpr std::size_t kBatch = 100;
    const RowList rows = images.split.testRows();
    const auto classes = static_cast<std::int64_t>(images.targets.columns());
    Matrix<double> scores(images.rowCount(), classes);
    for (std::size_t first = 0; first < rows.size(); first += kBatch) {
        const auto batch = std::span(rows).subspan(first, std::min(kBatch, rows.size() - first));
        Matrix<float> pixels = selectAs<float>(images.inputs.readings, batch);
        const at::Tensor input = at::from_blob(
            pixels.cells().data(), {std::ssize(batch), images.image->maps, images.image->height, images.image->width});
        const at::Tensor output = model.forward({input}).toTensor().to(at::kDouble).contiguous();
        if (output.numel() != std::ssize(batch) * classes) {
            return fail("the model does not give " + std::to_string(classes) + " scores for an image",
                        "Use the images that it was trained on.");
        }
        for (std::size_t index = 0; index < batch.size(); ++index) {
            std::copy_n(output.data_ptr<double>() + index * classes, classes, scores.row(batch[index]).begin());
        }
    }
    return TopAccuracy{accuracyOf(scores, images.targets, rows, 1), accuracyOf(scores, images.targets, rows, 5)};
}

}  // namespace

Result<FileApproximation> approximateScript(const std::filesystem::path& file, const std::filesystem::path& images,
                                            const DigitBudget& budget, const std::filesystem::path& out) {
    const Dataset dataset = TRY(readImageFolder(images)).dataset;
    const at::NoGradGuard withoutGradients;
    torch::jit::Module model = torch::jit::load(file.string(), at::Device(at::kCPU));
    model.eval();
    FileApproximation result;
    std::vector<std::span<float>> layers;
    for (const auto& parameter : model.named_parameters()) {
        const at::Tensor& weights = parameter.value;
        const auto isTaken = [&](std::span<float> layer) { return layer.data() == weights.data_ptr(); };
        if (weights.dim() < 2 || std::ranges::any_of(layers, isTaken)) {
            continue;
        }
        if (weights.scalar_type() != at::kFloat || !weights.is_non_overlapping_and_dense() ||
            !weights.isfinite().all().item<bool>()) {
            return failAt({file}, "the weights " + inQuotes(parameter.name) + " are not finite FP32 numbers",
                          "Save the model in FP32.");
        }
        result.names.push_back(printable(parameter.name));
        layers.emplace_back(weights.data_ptr<float>(), static_cast<std::size_t>(weights.numel()));
    }
    if (layers.empty()) {
        return failAt({file}, "the model has no weights among its parameters", "Save it without freezing it.");
    }
    result.before = TRY(score(model, dataset));
    result.layers = approximateInPlace(layers, budget);
    result.after = TRY(score(model, dataset));
    model.save(out.string(), {{kApproximationMark, ""}});
    return result;
}

}  // namespace softsensor
