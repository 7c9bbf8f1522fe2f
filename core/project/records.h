#pragma once
// What a project holds, as plain values.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "data/baselines.h"
#include "toolchain/synthesis.h"
#include "train/fold_result.h"
#include "train/model_spec.h"

namespace softsensor {

using DatasetId = std::int64_t;
using ModelId = std::int64_t;
using BuildId = std::int64_t;

struct SourceFile {
    std::string name;  // Without its folder.
    std::string sha256;
};

struct SignalInfo {
    std::string name;
    std::string unit;  // May be empty.
    /// What the file had, where the user has named it otherwise. Files to predict may have either.
    std::optional<std::string> nameInFile;
    std::optional<std::string> unitInFile;
};

std::vector<std::string> signalNames(const std::vector<SignalInfo>& list);

/// All about a data set but its rows.
struct DatasetInfo {
    std::string name;
    std::vector<SourceFile> sources;
    bool synthetic = false;
    std::string credit;  // For public data.
    std::size_t rowCount = 0;
    std::vector<SignalInfo> inputs;
    std::vector<SignalInfo> targets;
    std::vector<std::string> missingValues;  // As declared, so that files to predict are read alike.
    SplitKind splitKind = SplitKind::Blocks;
    std::optional<double> samplePeriod;
    std::vector<std::string> notes;     // What the import left out or reinterpreted.
    std::vector<std::string> warnings;  // What may spoil a model.
    std::vector<Baselines> baselines;   // One per fold.
    std::optional<ImageShape> image;    // As in Dataset.

    /// The targets that have figures of their own. A classifier's classes share theirs.
    std::size_t scoredTargets() const { return image ? 1 : targets.size(); }
    int foldCount() const { return static_cast<int>(baselines.size()); }
    /// The means over the first `folds` folds.
    Baselines meanBaselines(int folds) const;
};

struct DatasetRecord {
    DatasetId id = 0;
    DatasetInfo info;
};

/// One configuration with all its folds.
struct ModelRecord {
    ModelId id = 0;
    DatasetId dataset = 0;
    ModelSpec spec;
    int foldCount = 0;               // Asked for.
    std::vector<FoldSummary> folds;  // Those finished so far, in order. Failed ones are among them.

    bool isFinished() const { return std::ssize(folds) == foldCount; }
    /// Null unless that fold is finished.
    const FoldSummary* fold(int number) const;
    /// The means over the folds that have a network. Nothing if none has.
    std::optional<Scores> scores() const;
};

/// One fold of one model, as a circuit for one device.
struct BuildTarget {
    ModelId model = 0;
    int fold = 0;
    std::string device;  // As findDevice takes it.
    CircuitOptions options;

    bool operator==(const BuildTarget&) const = default;
};

/// Nothing if it passed.
std::optional<Error> mismatchOf(const Verification& verification);

struct BuildRecord {
    BuildId id = 0;
    BuildTarget target;
    std::string deviceName;
    std::vector<Verification> verifications;  // At most one per level.
    std::optional<Synthesis> synthesis;       // Without its products.
    bool hasBitstream = false;

    const Verification* verificationAt(VerificationLevel level) const;
    /// Nothing before synthesis, or if the device has none.
    std::optional<ResourceUse> use(Resource resource) const;
    /// As any simulation that passed has counted them.
    std::optional<std::int64_t> simulatedCycles() const;
    /// Why this circuit must not be used: a mismatch, no fit, or a missed clock.
    std::optional<Error> problem() const;
};

/// Each list is in the order of its ids. The look-ups give null for an unknown id.
struct ProjectContents {
    std::vector<DatasetRecord> datasets;
    std::vector<ModelRecord> models;
    std::vector<BuildRecord> builds;

    const DatasetRecord* dataset(DatasetId id) const;
    const ModelRecord* model(ModelId id) const;
};

}  // namespace softsensor
