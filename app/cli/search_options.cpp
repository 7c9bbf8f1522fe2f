#include "cli/command_line.h"
#include "cli/commands.h"

namespace softsensor::cli {

void addSearchCommands(CommandLine& line) {
    line.addOutput(line.onProject("report", "Write the comparison as a PDF or a CSV", reportCommand), "Where to write",
                   "FILE.pdf|FILE.csv")
        ->required();
}

}  // namespace softsensor::cli
