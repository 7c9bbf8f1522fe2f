#pragma once

#include "data/table.h"

namespace softsensor {

/// Takes a column's cells one by one, and decides at the end what kind of column they make.
class ColumnBuilder {
public:
    /// `options` has its decimal mark set, and outlives the builder.
    ColumnBuilder(std::string name, std::string unit, const ReadOptions& options);

    void add(std::string_view cell, std::size_t line);
    /// Fails at the first cell that does not match the rest. Adds to `notes` what it decided.
    Result<Column> finish(const std::string& file, std::vector<std::string>& notes) &&;

private:
    struct Sighting {
        std::size_t count = 0;
        std::size_t firstLine = 0;
        std::string firstCell;
    };

    void note(ColumnKind kind, std::string_view cell, std::size_t line);
    void noteGrouping(std::vector<std::string>& notes) const;
    void settleDateOrder(std::vector<std::string>& notes);

    Column column_;
    const ReadOptions* options_;
    std::vector<double> missingNumbers_;
    std::vector<double> monthFirst_;     // The other reading of each date, up to the last one.
    std::array<Sighting, 3> sightings_;  // By ColumnKind.
};

}  // namespace softsensor
