#include <cstdlib>

#include "data/assemble.h"
#include "data/table_reader.h"
#include "data/warnings.h"

/// Covers the parsers of records, numbers and times, and all that an import does with their result.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace softsensor;
    const Result<Table> table = parseTable("fuzz.csv", {data, size});
    if (!table) {
        return 0;
    }
    for (const Column& column : table->columns) {
        if (column.values.size() != (column.kind == ColumnKind::Text ? 0 : table->rowCount())) {
            std::abort();
        }
    }
    if (const auto assembled = assembleDataset({&*table, 1}, {}, {})) {
        findWarnings(assembled->dataset);
    }
    return 0;
}
