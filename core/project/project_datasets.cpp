#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "base/sha256.h"
#include "data/idx_images.h"
#include "project/database.h"
#include "project/dataset_info_codec.h"
#include "project/project.h"

namespace softsensor {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8,
              "Arrays are stored as they lie in memory.");

constexpr std::size_t kPartBytes = 16 << 20;  // One SQLite value holds under 1 GB.

template <typename T>
std::string_view bytesOf(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

using Arrays = std::array<std::pair<std::string_view, std::string_view>, 4>;

/// Images are stored as their `pixels`, which take an eighth of the room.
Arrays arraysOf(const Dataset& dataset, std::string_view pixels) {
    return {{{"inputs", dataset.image ? pixels : bytesOf(dataset.inputs.readings.cells())},
             {"targets", bytesOf(dataset.targets.cells())},
             {"roles", bytesOf<RowRole>(dataset.split.roles)},
             {"restarts", bytesOf<std::size_t>(dataset.inputs.restarts)}}};
}

std::string hashOf(const Dataset& dataset, const Arrays& arrays) {
    std::string hashes;
    for (const auto& array : arrays) {
        hashes += sha256(array.second);
    }
    for (const auto* const names : {&dataset.inputNames, &dataset.targetNames}) {
        for (const std::string& name : *names) {
            hashes += sha256(name);
        }
    }
    return sha256(hashes);
}

Result<DatasetId> insertDataset(Database& database, DatasetInfo info, const Arrays& arrays, const std::string& hash) {
    const std::string wanted = info.name;
    for (int number = 2; TRY(database.integer("SELECT id FROM datasets WHERE name = ?", {info.name})); ++number) {
        if (const auto same =
                TRY(database.integer("SELECT id FROM datasets WHERE name = ? AND hash = ?", {info.name, hash}))) {
            // The units or the codes for missing values may have been corrected.
            TRY(database.run("UPDATE datasets SET info = ? WHERE id = ?", {Blob{encodeDatasetInfo(info)}, *same}));
            return *same;
        }
        info.name = fmt::format("{} ({})", wanted, number);
    }
    const DatasetId id = *TRY(database.integer("INSERT INTO datasets (name, hash, info) VALUES (?, ?, ?) RETURNING id",
                                               {info.name, hash, Blob{encodeDatasetInfo(info)}}));
    for (const auto& array : arrays) {
        for (std::int64_t part = 0; part * kPartBytes < array.second.size(); ++part) {
            TRY(database.run("INSERT INTO arrays VALUES (?, ?, ?, ?)",
                             {id, array.first, part, Blob{array.second.substr(part * kPartBytes, kPartBytes)}}));
        }
    }
    return id;
}

Result<std::size_t> arrayBytes(Database& database, DatasetId id, std::string_view name) {
    return *TRY(database.integer("SELECT sum(length(bytes)) FROM arrays WHERE dataset = ? AND name = ?", {id, name}));
}

template <typename T>
Result<void> readArray(Database& database, DatasetId id, std::string_view name, std::span<T> values) {
    std::span<std::byte> rest = std::as_writable_bytes(values);
    return database.run("SELECT bytes FROM arrays WHERE dataset = ? AND name = ? ORDER BY part", {id, name},
                        [&](const SqlRow& row) -> Result<void> {
                            const auto part = std::as_bytes(std::span(row.bytes(0).substr(0, rest.size())));
                            rest = {std::ranges::copy(part, rest.begin()).out, rest.end()};
                            return {};
                        });
}

}  // namespace

Result<DatasetId> Project::addDataset(DatasetInfo info, const Dataset& dataset) {
    const std::string pixels = dataset.image ? packPixels(dataset.inputs.readings) : "";
    const Arrays arrays = arraysOf(dataset, pixels);
    const std::string hash = hashOf(dataset, arrays);
    DatasetId id = 0;
    TRY(database_->transaction(Database::Access::Write, [&] {
        return insertDataset(*database_, std::move(info), arrays, hash).map([&](DatasetId added) { id = added; });
    }));
    return id;
}

Result<Dataset> Project::loadDataset(DatasetId id) const {
    const auto record = TRY(database_->bytes("SELECT info FROM datasets WHERE id = ?", {id}));
    if (!record) {
        return failAt({path()}, "the data set is no longer in the project", "Choose another.");
    }
    const DatasetInfo info = TRY(decodeDatasetInfo(*record));
    const std::size_t rows = TRY(arrayBytes(*database_, id, "roles"));
    if (rows != info.rowCount ||
        TRY(arrayBytes(*database_, id, "inputs")) != rows * info.inputs.size() * (info.image ? 1 : sizeof(double))) {
        return database_->damaged("a data set has lost rows");
    }
    Dataset dataset{.inputs = {.readings = Matrix<double>(info.image ? 0 : rows, info.inputs.size())},
                    .targets = Matrix<double>(rows, info.targets.size()),
                    .split = {std::vector<RowRole>(rows)},
                    .image = info.image};
    dataset.inputs.restarts.resize(TRY(arrayBytes(*database_, id, "restarts")) / sizeof(std::size_t));
    dataset.inputNames = signalNames(info.inputs);
    dataset.targetNames = signalNames(info.targets);
    std::string pixels(info.image ? rows * info.inputs.size() : 0, '\0');
    if (info.image) {
        TRY(readArray<char>(*database_, id, "inputs", pixels));
        dataset.inputs.readings = unpackPixels(pixels, info.inputs.size());
    } else {
        TRY(readArray(*database_, id, "inputs", dataset.inputs.readings.cells()));
    }
    TRY(readArray(*database_, id, "targets", dataset.targets.cells()));
    TRY(readArray<RowRole>(*database_, id, "roles", dataset.split.roles));
    TRY(readArray<std::size_t>(*database_, id, "restarts", dataset.inputs.restarts));
    if (TRY(database_->bytes("SELECT hash FROM datasets WHERE id = ?", {id})) !=
            hashOf(dataset, arraysOf(dataset, pixels)) ||
        !validate(dataset.split) || dataset.split.foldCount() != info.foldCount()) {
        return database_->damaged("a data set does not match its hash");
    }
    return dataset;
}

Result<void> Project::removeDataset(DatasetId id) {
    return database_->run("DELETE FROM datasets WHERE id = ?", {id});
}

Result<std::vector<DatasetRecord>> Project::readDatasets() const {
    std::vector<DatasetRecord> datasets;
    TRY(database_->run("SELECT id, info FROM datasets ORDER BY id", {}, [&](const SqlRow& row) {
        return decodeDatasetInfo(row.bytes(1)).map([&](DatasetInfo info) {
            datasets.push_back({row.integer(0), std::move(info)});
        });
    }));
    return datasets;
}

}  // namespace softsensor
