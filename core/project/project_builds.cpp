#include <fmt/core.h>

#include "project/database.h"
#include "project/project.h"
#include "project/settings_yaml.h"

namespace softsensor {
namespace {

constexpr std::string_view kIsTarget = "model = ?1 AND fold = ?2 AND device = ?3 AND options = ?4";

Result<std::vector<BuildRecord>> selectBuilds(Database& database, std::string_view condition, SqlArguments arguments) {
    std::vector<BuildRecord> builds;
    const auto addRow = [&](const SqlRow& row) -> Result<void> {
        if (builds.empty() || builds.back().id != row.integer(0)) {
            BuildRecord build{.id = row.integer(0),
                              .target = {.model = row.integer(1),
                                         .fold = static_cast<int>(row.integer(2)),
                                         .device = std::string(row.bytes(3))},
                              .deviceName = std::string(row.bytes(5)),
                              .hasBitstream = row.integer(7) != 0};
            build.target.options = TRY(optionsFromYaml(row.bytes(4)));
            if (!row.bytes(6).empty()) {
                build.synthesis = TRY(decodeSynthesis(row.bytes(6)));
            }
            builds.push_back(std::move(build));
        }
        if (!row.bytes(8).empty()) {
            builds.back().verifications.push_back(TRY(decodeVerification(row.bytes(8))));
        }
        return {};
    };
    TRY(database.run(fmt::format("SELECT id, model, fold, device, options, device_name, synthesis, "
                                 "EXISTS (SELECT 1 FROM products p WHERE p.build = id AND name = '{}'), record "
                                 "FROM builds LEFT JOIN verifications v ON v.build = id WHERE {} ORDER BY id",
                                 kBitstreamFile, condition),
                     arguments, addRow));
    for (BuildRecord& build : builds) {
        build.hasBitstream = build.hasBitstream && !build.problem();
    }
    return builds;
}

Result<void> deleteIfStale(Database& database, const BuildTarget& target, const std::string& key) {
    return database.run(fmt::format("DELETE FROM builds WHERE {} AND key != ?5", kIsTarget),
                        {target.model, target.fold, target.device, toYaml(target.options), key});
}

/// Runs `store` with the id of the target's build, whose results for another key are gone.
Result<void> updateBuild(Database& database, const BuildTarget& target, const std::string& deviceName,
                         const std::string& key, const std::function<Result<void>(BuildId)>& store) {
    const std::string options = toYaml(target.options);
    return database.transaction(Database::Access::Write, [&]() -> Result<void> {
        TRY(deleteIfStale(database, target, key));
        const auto id =
            TRY(database.integer("INSERT INTO builds (model, fold, device, options, device_name, key) SELECT id, ?2, "
                                 "?3, ?4, ?5, ?6 FROM models WHERE id = ?1 "
                                 "ON CONFLICT DO UPDATE SET device_name = ?5 RETURNING id",
                                 {target.model, target.fold, target.device, options, deviceName, key}));
        return id ? store(*id)
                  : failAt({database.path()}, "the model was removed while it was being built", "Train it again.");
    });
}

Result<void> storeProduct(Database& database, BuildId build, std::string_view name, std::string_view bytes) {
    return database.run("INSERT OR REPLACE INTO products VALUES (?, ?, ?)", {build, name, Blob{bytes}});
}

}  // namespace

Result<std::vector<BuildRecord>> Project::readBuilds() const {
    return selectBuilds(*database_, "TRUE", {});
}

Result<std::optional<BuildRecord>> Project::findBuild(const BuildTarget& target, const std::string& key) const {
    std::vector<BuildRecord> builds =
        TRY(selectBuilds(*database_, fmt::format("{} AND key = ?5", kIsTarget),
                         {target.model, target.fold, target.device, toYaml(target.options), key}));
    return builds.empty() ? std::nullopt : std::optional(std::move(builds.front()));
}

Result<void> Project::storeVerification(const BuildTarget& target, const std::string& deviceName,
                                        const std::string& key, const Verification& verification) {
    return updateBuild(*database_, target, deviceName, key, [&](BuildId build) -> Result<void> {
        if (!verification.waveform.empty()) {
            TRY(storeProduct(*database_, build, waveformFile(verification.level), verification.waveform));
        }
        return database_->run("INSERT OR REPLACE INTO verifications VALUES (?, ?, ?)",
                              {build, nameOf(verification.level), Blob{encodeVerification(verification)}});
    });
}

Result<void> Project::storeSynthesis(const BuildTarget& target, const std::string& deviceName, const std::string& key,
                                     const Synthesis& synthesis) {
    return updateBuild(*database_, target, deviceName, key, [&](BuildId build) -> Result<void> {
        TRY(database_->run("UPDATE builds SET synthesis = ? WHERE id = ?", {Blob{encodeSynthesis(synthesis)}, build}));
        TRY(database_->run("DELETE FROM products WHERE build = ? AND name != ?",
                           {build, waveformFile(VerificationLevel::Rtl)}));
        for (const auto& [name, bytes] : synthesis.products) {
            TRY(storeProduct(*database_, build, name, bytes));
        }
        return {};
    });
}

Result<void> Project::removeStaleBuild(const BuildTarget& target, const std::string& key) {
    return deleteIfStale(*database_, target, key);
}

Result<FileSet> Project::loadProducts(BuildId build) const {
    FileSet products;
    TRY(database_->run("SELECT name, bytes FROM products WHERE build = ?", {build},
                       [&](const SqlRow& row) -> Result<void> {
                           products.emplace(row.bytes(0), row.bytes(1));
                           return {};
                       }));
    return products;
}

}  // namespace softsensor
