#include "workflow/signal_labels.h"

#include <map>
#include <set>

#include "base/text.h"

namespace softsensor {
namespace {

using TextByColumn = std::map<std::string, std::string>;

/// A column's own name may hold an equals sign, so each one is tried, from the last.
Result<TextByColumn> parseLabels(const std::vector<std::string>& labels, const Table& table) {
    TextByColumn texts;
    for (const std::string_view label : labels) {
        Result<std::size_t> column =
            failUsage(inQuotes(label) + " names no column", "Write COLUMN=TEXT, such as 3=Flow.");
        std::size_t sign = label.size();
        while (!column && label.substr(0, sign).rfind('=') != std::string_view::npos) {
            sign = label.substr(0, sign).rfind('=');
            column = findColumn(table, label.substr(0, sign), ColumnLookup::ByNameOrNumber);
        }
        const std::string& name = table.columns[TRY(column)].name;
        texts[name] = printable(trimmed(label.substr(sign + 1)));
    }
    return texts;
}

}  // namespace

Result<void> applyLabels(const SignalLabels& labels, const Table& table, DatasetInfo& info) {
    const TextByColumn names = TRY(parseLabels(labels.names, table));
    const TextByColumn units = TRY(parseLabels(labels.units, table));
    std::set<std::string> taken;
    for (std::vector<SignalInfo>* const signals : {&info.inputs, &info.targets}) {
        for (SignalInfo& signal : *signals) {
            if (const auto unit = units.find(signal.name); unit != units.end() && unit->second != signal.unit) {
                signal.unitInFile = std::exchange(signal.unit, unit->second);
            }
            if (const auto name = names.find(signal.name); name != names.end() && name->second != signal.name) {
                // With names swapped, a file to predict could be read either way.
                if (const auto other = columnNamed(table, name->second);
                    other && table.columns[*other].name != signal.name) {
                    return failUsage("the file has another column called " + inQuotes(name->second),
                                     "Choose a new name.");
                }
                signal.nameInFile = std::exchange(signal.name, name->second);
            }
            if (signal.name.empty() || !taken.insert(signal.name).second) {
                return failUsage(signal.name.empty() ? "a column's new name is empty"
                                                     : "two columns are called " + inQuotes(signal.name),
                                 "Give each column a name of its own.");
            }
        }
    }
    return {};
}

}  // namespace softsensor
