#include "workflow/catalogue.h"

#include "base/files.h"
#include "base/sha256.h"
#include "base/yaml_reader.h"
#include "process/run_process.h"

namespace softsensor {

const FileSet& catalogueFiles();

const std::vector<CatalogueEntry>& dataCatalogue() {
    static const std::vector<CatalogueEntry> entries = [] {
        std::vector<CatalogueEntry> read;
        for (const auto& [file, text] : catalogueFiles()) {
            const YamlValue root = YamlValue::parse(file, text).value();
            CatalogueEntry& entry = read.emplace_back();
            root["name"].read(entry.name);
            root["description"].read(entry.description);
            root["url"].read(entry.url);
            root["sha256"].read(entry.sha256);
            root["credit"].read(entry.credit);
        }
        return read;
    }();
    return entries;
}

Result<std::filesystem::path> downloadDataset(const CatalogueEntry& entry, const std::filesystem::path& folder,
                                              const Toolbox& tools, const JobContext& job) {
    const std::filesystem::path file = folder / (entry.name + ".csv");
    if (const Result<std::string> present = readFile(file)) {
        if (sha256(*present) != entry.sha256) {
            return failAt({file}, "this file exists, and is not the published one",
                          "Move it away, or choose another folder.");
        }
        return file;
    }
    const std::filesystem::path curl = TRY(tools.find(Tool::Curl));
    job.onProgress({.stage = "Downloading " + entry.name});
    const auto download = [&](const std::filesystem::path& draft) -> Result<void> {
        TRY(runChecked(
            {.program = curl,
             .arguments = {"--fail", "--silent", "--show-error", "--location", "--output", draft, "--url", entry.url},
             .timeLimit = std::chrono::minutes(5)},
            job));
        if (sha256(TRY(readFile(draft))) != entry.sha256) {
            return failAt({entry.url}, "the download does not have the published SHA-256",
                          "Try again later. Nothing was saved.");
        }
        return {};
    };
    TRY(replaceFile(file, download));
    return file;
}

}  // namespace softsensor
