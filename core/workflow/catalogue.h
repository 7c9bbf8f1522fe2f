#pragma once

#include <filesystem>

#include "base/job.h"
#include "process/toolbox.h"

namespace softsensor {

/// A public data set that we may point to, but not ship.
struct CatalogueEntry {
    std::string name;
    std::string description;
    std::string url;
    std::string sha256;
    std::string credit;
};

const std::vector<CatalogueEntry>& dataCatalogue();

/// The program's only use of the network. Saves NAME.csv in `folder`, unless it is there already, and returns its
/// path. A download whose hash differs is refused.
Result<std::filesystem::path> downloadDataset(const CatalogueEntry& entry, const std::filesystem::path& folder,
                                              const Toolbox& tools, const JobContext& job);

}  // namespace softsensor
