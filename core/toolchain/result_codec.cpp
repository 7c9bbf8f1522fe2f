#include "base/json.h"
#include "toolchain/synthesis.h"

namespace softsensor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verification, level, simulator, vectors, mismatches, cycles, firstMismatch,
                                   unchecked)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Error, cause, remedy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ResourceUse, resource, used, available)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PowerEstimate, staticMw, dynamicMw, lowestMw, highestMw, extrapolated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Synthesis, fits, problem, lanes, resources, resourceOrigin, clockMhz,
                                                fmaxMhz, fmaxOrigin, cycles, cyclesOrigin, spiBytes, togglesPerCycle,
                                                power, powerOrigin, powerConfidence, netlistCheck, toolVersions)

std::string encodeVerification(const Verification& verification) {
    return toCbor(verification);
}

Result<Verification> decodeVerification(std::string_view bytes) {
    return fromCbor<Verification>(bytes, "a verification");
}

std::string encodeSynthesis(const Synthesis& synthesis) {
    return toCbor(synthesis);
}

Result<Synthesis> decodeSynthesis(std::string_view bytes) {
    return fromCbor<Synthesis>(bytes, "a synthesis");
}

}  // namespace softsensor
