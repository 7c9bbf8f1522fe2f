#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/named_enum.h"

namespace softsensor {

enum class Tool {
    Ghdl,
    Yosys,
    Nextpnr,
    Icepack,
    Verilator,
    Compiler,
    IceboxVlog,
    Python,
    Vivado,
    Radiant,
    Curl,
    TorchWorker,
    Studio,
    Iceprog,
    OpenFpgaLoader,
    Sbatch
};

/// The names of the executables.
constexpr auto namesOf(Tool) {
    return std::array{"ghdl",
                      "yosys",
                      "nextpnr-ice40",
                      "icepack",
                      "verilator",
                      "c++",
                      "icebox_vlog",
                      "python3",
                      "vivado",
                      "radiantc",
                      "curl",
                      "softsensor-torch",
                      "softsensor-studio",
                      "iceprog",
                      "openFPGALoader",
                      "sbatch"};
}

struct ToolStatus {
    Tool tool{};
    std::string purpose;
    std::string howToGet;
    std::optional<std::filesystem::path> path;  // Nothing if it is missing.
    std::string version;
    bool isOptional = false;  // Most users never need it.
};

/// Finds the programs that we run: where the user's settings say, else beside our executable, else on PATH.
class Toolbox {
public:
    using Paths = std::map<Tool, std::filesystem::path>;

    Toolbox() = default;
    explicit Toolbox(Paths chosenPaths) : chosenPaths_(std::move(chosenPaths)) {}

    const Paths& chosenPaths() const { return chosenPaths_; }
    /// The error names the tool and how to get it.
    Result<std::filesystem::path> find(Tool tool) const;
    /// The first line of what the tool says of its version. Runs it.
    Result<std::string> version(Tool tool) const;
    /// Every tool. Runs those that it finds.
    std::vector<ToolStatus> survey() const;

private:
    Paths chosenPaths_;
};

}  // namespace softsensor
