#include "support/shared_data.h"

#include <algorithm>
#include <cstdlib>

#include "data/assemble.h"
#include "data/table_reader.h"
#include "support/results.h"

namespace softsensor {

std::optional<std::filesystem::path> sharedFile(const std::filesystem::path& relative) {
    const char* const folder = std::getenv("SOFTSENSOR_SHARED");
    if (folder == nullptr || !std::filesystem::exists(folder / relative)) {
        return std::nullopt;
    }
    return folder / relative;
}

Dataset sharedDataset(const std::string& file, const std::vector<std::string>& targets, const std::string& splitFile,
                      const std::vector<std::string>& ignored) {
    const std::filesystem::path folder = sharedFile("datasets").value();
    Table table = must(readTable(folder / file));
    std::erase_if(table.columns, [&](const Column& column) { return std::ranges::count(ignored, column.name) > 0; });
    const SplitChoice split = splitFile.empty() ? SplitChoice{} : SplitChoice{SplitKind::File, folder / splitFile};
    return must(assembleDataset({&table, 1}, {.targets = targets}, split)).dataset;
}

}  // namespace softsensor
