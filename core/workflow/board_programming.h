#pragma once

#include "workflow/hardware.h"

namespace softsensor {

enum class Programmer { Iceprog, OpenFpgaLoader };
enum class BoardMemory { Flash, Sram };

constexpr auto namesOf(Programmer) {
    return std::array{"iceprog", "openFPGALoader"};
}
constexpr auto namesOf(BoardMemory) {
    return std::array{"flash", "sram"};
}

struct ProgrammingOptions {
    std::optional<Programmer> programmer;  // By default iceprog for an iCE40, and else openFPGALoader.
    BoardMemory memory = BoardMemory::Flash;
    std::optional<std::string> cable;  // As iceprog's -d or openFPGALoader's --cable takes it.
    /// Instead of the project's, as when Vivado made it.
    std::optional<std::filesystem::path> bitstream;
};

/// All that would be done to a board, for the user to agree to.
struct ProgrammingPlan {
    std::string question;  // What is written where and what is lost, with the commands.
    std::filesystem::path program;
    std::vector<std::vector<std::string>> calls;  // The arguments of each.
    FileSet files;                                // That the calls name.
    std::vector<std::string> notes;
};

/// Synthesises the circuit if need be. Touches no board.
Result<ProgrammingPlan> planProgramming(Project& project, const BuildRequest& request,
                                        const ProgrammingOptions& options, const Toolbox& tools, const JobContext& job);

/// Only after the user has said yes to the plan's question.
Result<void> programBoard(const ProgrammingPlan& plan, const JobContext& job);

}  // namespace softsensor
