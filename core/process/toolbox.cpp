#include "process/toolbox.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include <fmt/core.h>
#include <unistd.h>

#include "process/run_process.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

constexpr std::array kOptionalTools{Tool::Vivado, Tool::Radiant, Tool::OpenFpgaLoader, Tool::Sbatch};

struct ToolFacts {
    const char* purpose;
    const char* howToGet;
    const char* versionOption = nullptr;
};

ToolFacts factsOf(Tool tool) {
    switch (tool) {
        case Tool::Ghdl:
            return {"simulates the VHDL, and translates it for synthesis", "sudo apt install ghdl", "--version"};
        case Tool::Yosys:
            return {"synthesises for both FPGAs", "sudo apt install yosys", "-V"};
        case Tool::Nextpnr:
            return {"places and routes for the iCE40", "sudo apt install nextpnr-ice40", "--version"};
        case Tool::Icepack:
            return {"writes the iCE40's bitstream", "sudo apt install fpga-icestorm"};
        case Tool::Verilator:
            return {"simulates netlists", "sudo apt install verilator", "--version"};
        case Tool::Compiler:
            return {"compiles Verilator's simulations", "sudo apt install g++", "--version"};
        case Tool::IceboxVlog:
            return {"turns a bitstream back into Verilog", "sudo apt install fpga-icestorm"};
        case Tool::Python:
            return {"reads a bitstream's DSP and SPRAM blocks", "sudo apt install python3", "--version"};
        case Tool::Vivado:
            return {"is optional, and builds the XC7S15's bitstream", "install Vivado from AMD"};
        case Tool::Radiant:
            return {"is optional, and is Lattice's own flow for the iCE40", "install Radiant from Lattice"};
        case Tool::Curl:
            return {"downloads public data sets", "sudo apt install curl", "--version"};
        case Tool::TorchWorker:
            return {"trains with LibTorch",
                    "sudo apt install libtorch1.13, or libtorch-dev to build with -DSOFTSENSOR_TORCH=ON"};
        case Tool::Studio:
            return {"is the window, and draws PDF reports",
                    "sudo apt install qt6-base-dev libqcustomplot-dev, then build with -DSOFTSENSOR_GUI=ON"};
        case Tool::Iceprog:
            return {"programs an iCE40 board", "sudo apt install fpga-icestorm"};
        case Tool::OpenFpgaLoader:
            return {"is optional, and programs boards of both FPGAs", "sudo apt install openfpgaloader"};
        case Tool::Sbatch:
            return {"is optional, and submits a sweep to Slurm", "work on your cluster's login node"};
    }
    std::abort();
}

bool isExecutable(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::vector<fs::path> searchFolders() {
    std::error_code ignored;
    const fs::path ours = fs::read_symlink("/proc/self/exe", ignored).parent_path();
    std::vector<fs::path> folders{ours, ours.parent_path() / "libexec/softsensor"};
    const char* const variable = std::getenv("PATH");
    std::istringstream entries(variable != nullptr ? variable : "");
    for (std::string entry; std::getline(entries, entry, ':');) {
        if (!entry.empty()) {
            folders.push_back(fs::absolute(entry));
        }
    }
    return folders;
}

Result<fs::path> locate(Tool tool, const Toolbox::Paths& chosenPaths) {
    const std::string name = nameOf(tool);
    if (const auto chosen = chosenPaths.find(tool); chosen != chosenPaths.end()) {
        if (isExecutable(chosen->second)) {
            return fs::absolute(chosen->second);
        }
        return failAt({chosen->second}, fmt::format("the settings name this as {}, but it cannot be run", name),
                      "Correct or remove that setting.");
    }
    for (const fs::path& folder : searchFolders()) {
        if (isExecutable(folder / name)) {
            return folder / name;
        }
    }
    const ToolFacts facts = factsOf(tool);
    return fail(fmt::format("{}, which {}, was not found", name, facts.purpose),
                fmt::format("Get it ({}), or set its path in the settings.", facts.howToGet));
}

/// The package has the worker, but only recommends LibTorch. Asking the loader is far quicker than loading it.
Result<void> checkLibraries(const fs::path& worker) {
    const std::string libraries = TRY(runProcess({.program = "/usr/bin/ldd", .arguments = {worker}}, {})).output;
    const std::size_t end = libraries.find(" => not found");
    if (end == std::string::npos) {
        return {};
    }
    const std::size_t start = libraries.rfind('\t', end) + 1;
    return fail(fmt::format("this needs LibTorch, and its {} is not installed", libraries.substr(start, end - start)),
                fmt::format("Get it ({}).", factsOf(Tool::TorchWorker).howToGet));
}

}  // namespace

Result<fs::path> Toolbox::find(Tool tool) const {
    const fs::path program = TRY(locate(tool, chosenPaths_));
    if (tool == Tool::TorchWorker) {
        TRY(checkLibraries(program));
    }
    return program;
}

Result<std::string> Toolbox::version(Tool tool) const {
    const fs::path program = TRY(find(tool));
    const char* const option = factsOf(tool).versionOption;
    if (option == nullptr) {
        return nameOf(tool);
    }
    const std::string output =
        TRY(runChecked({.program = program, .arguments = {option}, .timeLimit = std::chrono::seconds(30)}, {}));
    return output.substr(0, output.find('\n'));
}

std::vector<ToolStatus> Toolbox::survey() const {
    std::vector<ToolStatus> statuses;
    for (std::size_t index = 0; index < namesOf(Tool{}).size(); ++index) {
        const auto tool = static_cast<Tool>(index);
        const ToolFacts facts = factsOf(tool);
        ToolStatus status{.tool = tool, .purpose = facts.purpose, .howToGet = facts.howToGet};
        status.isOptional = std::ranges::count(kOptionalTools, tool) > 0;
        if (const Result<fs::path> path = find(tool)) {
            status.path = *path;
            status.version = version(tool).value_or("it fails to give its version");
        }
        statuses.push_back(std::move(status));
    }
    return statuses;
}

}  // namespace softsensor
