#include "project/records.h"

#include <algorithm>

#include <fmt/core.h>

namespace softsensor {
namespace {

template <typename Record>
const Record* withId(const std::vector<Record>& records, std::int64_t id) {
    const auto found = std::ranges::lower_bound(records, id, {}, &Record::id);
    return found != records.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

std::vector<std::string> signalNames(const std::vector<SignalInfo>& list) {
    std::vector<std::string> names;
    std::ranges::transform(list, std::back_inserter(names), &SignalInfo::name);
    return names;
}

Baselines DatasetInfo::meanBaselines(int folds) const {
    std::vector<Scores> means;
    std::vector<Scores> linears;
    for (int fold = 0; fold < std::clamp(folds, 1, foldCount()); ++fold) {
        means.push_back(baselines[fold].mean);
        linears.push_back(baselines[fold].linear);
    }
    return {.mean = meanOverFolds(means), .linear = meanOverFolds(linears)};
}

std::optional<Scores> ModelRecord::scores() const {
    std::vector<Scores> trained;
    for (const FoldSummary& fold : folds) {
        if (!fold.failure) {
            trained.push_back(fold.scores);
        }
    }
    return trained.empty() ? std::nullopt : std::optional(meanOverFolds(trained));
}

const FoldSummary* ModelRecord::fold(int number) const {
    const auto found = std::ranges::find(folds, number, &FoldSummary::fold);
    return found != folds.end() ? &*found : nullptr;
}

const Verification* BuildRecord::verificationAt(VerificationLevel level) const {
    const auto found = std::ranges::find(verifications, level, &Verification::level);
    if (found != verifications.end()) {
        return &*found;
    }
    return level == VerificationLevel::Netlist && synthesis && synthesis->netlistCheck ? &*synthesis->netlistCheck
                                                                                       : nullptr;
}

std::optional<ResourceUse> BuildRecord::use(Resource resource) const {
    if (!synthesis) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(synthesis->resources, resource, &ResourceUse::resource);
    return found != synthesis->resources.end() ? std::optional(*found) : std::nullopt;
}

std::optional<std::int64_t> BuildRecord::simulatedCycles() const {
    if (synthesis && synthesis->cyclesOrigin == Origin::Simulated) {
        return synthesis->cycles;
    }
    const Verification* const check = verificationAt(VerificationLevel::Rtl);
    return check != nullptr && check->passed() ? std::optional(check->cycles) : std::nullopt;
}

std::optional<Error> mismatchOf(const Verification& verification) {
    if (verification.passed()) {
        return std::nullopt;
    }
    return Error{.cause = fmt::format("at {} level, {} of {} vectors differ from integer inference",
                                      nameOf(verification.level), verification.mismatches, verification.vectors),
                 .remedy = "Do not use this circuit. " + verification.firstMismatch};
}

std::optional<Error> BuildRecord::problem() const {
    for (const Verification& verification : verifications) {
        if (std::optional<Error> mismatch = mismatchOf(verification)) {
            return mismatch;
        }
    }
    return synthesis ? synthesis->problem : std::nullopt;
}

const DatasetRecord* ProjectContents::dataset(DatasetId id) const {
    return withId(datasets, id);
}

const ModelRecord* ProjectContents::model(ModelId id) const {
    return withId(models, id);
}

}  // namespace softsensor
