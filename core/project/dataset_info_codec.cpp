#include "project/dataset_info_codec.h"

#include "data/data_json.h"

namespace softsensor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceFile, name, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SignalInfo, name, unit, nameInFile, unitInFile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Baselines, mean, linear)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DatasetInfo, name, sources, synthetic, credit, rowCount, inputs,
                                                targets, missingValues, splitKind, samplePeriod, notes, warnings,
                                                baselines, image)

std::string encodeDatasetInfo(const DatasetInfo& info) {
    return toCbor(info);
}

Result<DatasetInfo> decodeDatasetInfo(std::string_view bytes) {
    return fromCbor<DatasetInfo>(bytes, "a data set");
}

}  // namespace softsensor
