#include "workflow/data_import.h"

#include <algorithm>
#include <future>
#include <set>

#include "base/sha256.h"
#include "base/text.h"
#include "data/idx_images.h"
#include "data/table_reader.h"
#include "data/warnings.h"
#include "workflow/catalogue.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

Result<std::vector<Table>> readTables(const DataSource& source) {
    std::vector<Table> tables;
    if (source.example) {
        tables.push_back(TRY(parseTable(nameOf(*source.example) + ".csv", syntheticVenturiCsv(*source.example))));
    }
    for (const fs::path& file : source.files) {
        tables.push_back(TRY(readTable(file, source.read)));
    }
    if (tables.empty()) {
        return failUsage("no data was given", "Name a file or an example.");
    }
    return tables;
}

/// Known files keep their label and their credit under any name.
void recogniseSource(const Table& table, DatasetInfo& info) {
    info.sources.push_back({printable(fs::path(table.file).filename().string()), table.sha256});
    static const std::set<std::string> exampleHashes = [] {
        std::set<std::string> hashes;
        for (const auto& example : exampleFiles()) {
            hashes.insert(sha256(example.second));
        }
        return hashes;
    }();
    info.synthetic |= exampleHashes.contains(table.sha256);
    for (const CatalogueEntry& entry : dataCatalogue()) {
        if (entry.sha256 == table.sha256) {
            info.credit = entry.credit;
        }
    }
}

std::vector<SignalInfo> signalsOf(const std::vector<std::string>& names, const std::vector<std::string>& units) {
    std::vector<SignalInfo> signals;
    std::ranges::transform(names, units, std::back_inserter(signals),
                           [](const std::string& name, const std::string& unit) {
                               return SignalInfo{name, unit};
                           });
    return signals;
}

Result<PreparedDataset> prepareImages(const DataSource& source) {
    if (source.files.size() > 1 || source.roles != ColumnRoles() || source.labels != SignalLabels() ||
        source.split.kind != SplitChoice().kind) {
        return failUsage("a folder of images has its own inputs, targets and split, and cannot be joined",
                         "Leave those settings out.");
    }
    ImageFolder images = TRY(readImageFolder(source.files.front()));
    const Dataset& dataset = images.dataset;
    DatasetInfo info{.name = datasetNameOf(source),
                     .rowCount = dataset.rowCount(),
                     .inputs = signalsOf(dataset.inputNames, std::vector<std::string>(dataset.inputNames.size())),
                     .targets = signalsOf(dataset.targetNames, std::vector<std::string>(dataset.targetNames.size())),
                     .splitKind = SplitKind::File,
                     .baselines = measureBaselines(dataset),
                     .image = dataset.image};
    for (const auto& [file, hash] : images.hashes) {
        info.sources.push_back({printable(file.filename().string()), hash});
    }
    return PreparedDataset{std::move(info), std::move(images.dataset)};
}

Result<PreparedDataset> assemble(const DataSource& source, std::span<const Table> tables) {
    AssembledDataset assembled = TRY(assembleDataset(tables, source.roles, source.split));
    Dataset& dataset = assembled.dataset;
    DatasetInfo info{.name = datasetNameOf(source),
                     .rowCount = dataset.rowCount(),
                     .inputs = signalsOf(dataset.inputNames, assembled.inputUnits),
                     .targets = signalsOf(dataset.targetNames, assembled.targetUnits),
                     .missingValues = source.read.missingValues,
                     .splitKind = source.split.kind,
                     .samplePeriod = assembled.samplePeriod,
                     .notes = std::move(assembled.notes)};
    for (const Table& table : tables) {
        recogniseSource(table, info);
    }
    TRY(applyLabels(source.labels, tables.front(), info));
    dataset.inputNames = signalNames(info.inputs);
    dataset.targetNames = signalNames(info.targets);
    return PreparedDataset{std::move(info), std::move(dataset)};
}

PreparedDataset examined(PreparedDataset prepared) {
    auto baselines = std::async(std::launch::async, measureBaselines, std::cref(prepared.dataset));
    prepared.info.warnings = findWarnings(prepared.dataset);
    prepared.info.baselines = baselines.get();
    return prepared;
}

}  // namespace

std::string datasetNameOf(const DataSource& source) {
    if (!source.name.empty() || source.example) {
        return source.name.empty() ? nameOf(*source.example) : printable(source.name);
    }
    const fs::path path = fs::absolute(source.files.at(0)).lexically_normal();
    return printable((path.has_filename() ? path.stem() : path.parent_path().filename()).string());
}

FilePreview previewFiles(std::span<const fs::path> files, const ReadOptions& options) {
    FilePreview preview;
    for (const fs::path& file : files) {
        Result<Table> table = readTextFile(file, options.encoding).and_then([&](const std::string& text) {
            preview.rawText = preview.tables.empty() ? firstLines(text, 100) : preview.rawText;
            return parseTable(file, text, options);
        });
        if (!table) {
            preview.error = table.error();
            break;
        }
        preview.tables.push_back(*std::move(table));
    }
    return preview;
}

Result<Inspection> inspectFile(const fs::path& file, const ReadOptions& options) {
    Inspection inspection{.table = TRY(readTable(file, options))};
    const Table& table = inspection.table;
    inspection.notes = table.notes;
    std::vector<std::size_t> numeric;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (const Column& column = table.columns[index]; column.kind == ColumnKind::Number) {
            numeric.push_back(index);
            warnOfMissingCode(column.name, column.values, inspection.notes);
        }
    }
    const RowSelection selection = selectCompleteRows(table, numeric);
    inspection.samplePeriod = selection.period;
    inspection.notes.insert(inspection.notes.end(), selection.notes.begin(), selection.notes.end());
    return inspection;
}

FileSet exampleFiles() {
    FileSet files;
    for (const std::string name : namesOf(Example{})) {
        files[name + ".csv"] = syntheticVenturiCsv(*parseName<Example>(name));
    }
    return files;
}

Result<ColumnRoles> defaultRoles(const Table& table) {
    return resolveRoles(table, {});
}

Result<PreparedDataset> prepareDataset(const DataSource& source) {
    if (std::error_code ignored; !source.files.empty() && fs::is_directory(source.files.front(), ignored)) {
        return prepareImages(source);
    }
    std::vector<Table> tables = TRY(readTables(source));
    PreparedDataset prepared = TRY(assemble(source, tables));
    tables.clear();
    return examined(std::move(prepared));
}

Result<PreparedDataset> prepareDataset(const DataSource& source, std::span<const Table> tables) {
    return assemble(source, tables).map(examined);
}

Result<std::vector<PreparedDataset>> prepareDatasets(std::span<const DataSource> sources) {
    std::vector<PreparedDataset> prepared;
    for (const DataSource& source : sources) {
        prepared.push_back(TRY(prepareDataset(source)));
    }
    return prepared;
}

Result<std::vector<DatasetId>> addDatasets(Project& project, std::span<const PreparedDataset> datasets) {
    std::vector<DatasetId> ids;
    for (const PreparedDataset& each : datasets) {
        ids.push_back(TRY(project.addDataset(each.info, each.dataset)));
    }
    return ids;
}

Result<ImportedProject> importInto(const fs::path& path, std::span<const DataSource> sources, IfProjectExists rule) {
    const std::vector<PreparedDataset> prepared = TRY(prepareDatasets(sources));
    std::error_code ignored;
    const bool extends = rule == IfProjectExists::Extend && fs::exists(path, ignored);
    ImportedProject imported{.project = TRY(extends ? Project::open(path) : Project::create(path))};
    imported.datasets = TRY(addDatasets(imported.project, prepared));
    return imported;
}

Result<Project> createProject(const fs::path& path, std::span<const DataSource> sources) {
    return TRY(importInto(path, sources, IfProjectExists::Refuse)).project;
}

}  // namespace softsensor
