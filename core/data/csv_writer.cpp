#include "data/csv_writer.h"

#include <csv.h>

namespace softsensor {

std::string csvText(std::string_view text) {
    const bool startsFormula = text.substr(0, 1).find_first_of("=+-@\t\r") != std::string_view::npos;
    std::string cell = std::string(startsFormula ? "'" : "").append(text);
    if (cell.find_first_of(",;\"\n\r\t") == std::string::npos) {
        return cell;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

}  // namespace softsensor
