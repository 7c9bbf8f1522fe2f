#include "train/fold_result.h"

#include "train/train_json.h"

namespace softsensor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkWidths, inputBits, mixesInputs, weightBits, activationBits, outputBits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StageDiagnostics, stage, saturatedShare, relativeErrorToFloat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FoldSummary, fold, failure, scores, trainings, epochs, seconds, history,
                                                widths, diagnostics, digits)

// A curve has hundreds of points, so they go without field names.
void to_json(nlohmann::json& out, const LossPoint& point) {
    out = {point.epoch, point.training, point.validation, point.isQuantised};
}

void from_json(const nlohmann::json& in, LossPoint& point) {
    point = {in.at(0).get<int>(), in.at(1).get<float>(), in.at(2).get<float>(), in.size() > 3 && in[3].get<bool>()};
}

std::string encodeFoldSummary(const FoldSummary& summary) {
    return toCbor(summary);
}

Result<FoldSummary> decodeFoldSummary(std::string_view bytes) {
    return fromCbor<FoldSummary>(bytes, "a trained fold");
}

std::string encodeLossCurve(const std::vector<LossPoint>& curve) {
    return toCbor(curve);
}

Result<std::vector<LossPoint>> decodeLossCurve(std::string_view bytes) {
    return fromCbor<std::vector<LossPoint>>(bytes, "a loss curve");
}

}  // namespace softsensor
