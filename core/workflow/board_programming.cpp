#include "workflow/board_programming.h"

#include <fmt/format.h>

#include "base/files.h"
#include "hdl/register_map.h"
#include "process/run_process.h"

namespace softsensor {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* kVivadoBitstream = "vivado/soft_sensor.bit";

Result<std::string> ownBitstream(Project& project, const BuildRequest& request, const Design& design,
                                 const Toolbox& tools, const JobContext& job) {
    const BuildRecord build = TRY(synthesiseModel(project, request, tools, job));
    if (const std::optional<Error> problem = build.problem()) {
        return Failure(*problem);
    }
    const FileSet products = TRY(project.loadProducts(build.id));
    const auto bitstream = products.find(design.makesBitstream() ? kBitstreamFile : kVivadoBitstream);
    if (bitstream == products.end()) {
        return fail(fmt::format("the project has no bitstream for the {}, which needs Vivado", design.device.name),
                    "Run Vivado on this circuit, or name the .bit file that it made (--bitstream).");
    }
    return bitstream->second;
}

/// A programmer writes whatever it is given, so the wrong file would erase a board for nothing.
Result<std::string> givenBitstream(const std::filesystem::path& file, const Device& device) {
    std::string bytes = TRY(readFile(file));
    const char* const synchronisation = device.family == Family::Ice40 ? "\x7E\xAA\x99\x7E" : "\xAA\x99\x55\x66";
    if (bytes.find(synchronisation) > 1024) {
        return failAt({file}, fmt::format("this is not a bitstream for the {}", device.name),
                      "Choose the file that the vendor's tool made of this circuit.");
    }
    return bytes;
}

Arguments iceprogCall(const ProgrammingOptions& options, const std::string& file, int address) {
    Arguments call = options.cable ? Arguments{"-d", *options.cable} : Arguments();
    if (options.memory == BoardMemory::Sram) {
        call.emplace_back("-S");
    } else if (address > 0) {
        call.insert(call.end(), {"-o", std::to_string(address)});
    }
    call.push_back(file);
    return call;
}

Arguments loaderCall(const ProgrammingOptions& options, const Device& device, const std::string& file, int address) {
    // An iCE40 has no JTAG. For the 7 series, the part picks the bridge to the flash, and has no speed grade.
    Arguments call{device.family == Family::Ice40 ? "--board=ice40_generic"
                                                  : "--fpga-part=" + device.part.substr(0, device.part.find('-'))};
    if (options.cable) {
        call.push_back("--cable=" + *options.cable);
    }
    if (options.memory == BoardMemory::Sram) {
        call.emplace_back("--write-sram");
    } else {
        call.insert(call.end(), {"--write-flash", "--verify", fmt::format("--offset={}", address)});
    }
    call.push_back(file);
    return call;
}

std::string questionOf(const ProgrammingPlan& plan, const std::string& what, const Design& design, BoardMemory memory) {
    std::string question =
        memory == BoardMemory::Flash
            ? fmt::format("Write {} to the flash of the {}? What it holds now is lost.\n", what, design.board.name)
            : fmt::format("Load {} into the FPGA of the {}, until it is switched off?\n", what, design.board.name);
    for (const Arguments& call : plan.calls) {
        question += fmt::format("\n{} {}", plan.program.filename().string(), fmt::join(call, " "));
    }
    return question +
           "\n\nConnect no other board: the programmer takes the first that it finds, and the circuit "
           "drives this board's pins. The authors have not tried this on a board.";
}

}  // namespace

Result<ProgrammingPlan> planProgramming(Project& project, const BuildRequest& request,
                                        const ProgrammingOptions& options, const Toolbox& tools,
                                        const JobContext& job) {
    const Design design = TRY(designModel(project, request));
    const bool isIce40 = design.device.family == Family::Ice40;
    const bool usesIceprog = options.programmer ? options.programmer == Programmer::Iceprog : isIce40;
    if (design.board.host != HostInterface::Spi) {
        return failUsage("this circuit has no pins, and so no bitstream", "Build it for a board with SPI.");
    }
    if (usesIceprog && !isIce40) {
        return failUsage(fmt::format("iceprog cannot program the {}", design.device.name), "Use openFPGALoader.");
    }
    ProgrammingPlan plan{.program = TRY(tools.find(usesIceprog ? Tool::Iceprog : Tool::OpenFpgaLoader))};
    const auto write = [&](const std::string& file, std::string bytes, int address) {
        plan.files[file] = std::move(bytes);
        plan.calls.push_back(usesIceprog ? iceprogCall(options, file, address)
                                         : loaderCall(options, design.device, file, address));
    };
    // The weights come first, because the FPGA starts as soon as it has its bitstream.
    if (design.readsFlash() && options.memory == BoardMemory::Flash) {
        write(kWeightImageFile, design.files.at(kWeightImageFile), kFlashWeightAddress);
    } else if (design.plan.loadsWeights()) {
        plan.notes.push_back(fmt::format("The circuit waits for {}, which its host must send.", kWeightImageFile));
    }
    write(isIce40 ? kBitstreamFile : "soft_sensor.bit",
          TRY(options.bitstream ? givenBitstream(*options.bitstream, design.device)
                                : ownBitstream(project, request, design, tools, job)),
          0);
    const std::string what =
        options.bitstream ? options.bitstream->filename().string() : fmt::format("model {}", request.model.model);
    plan.question = questionOf(plan, what, design, options.memory);
    return plan;
}

Result<void> programBoard(const ProgrammingPlan& plan, const JobContext& job) {
    const TemporaryFolder folder = TRY(TemporaryFolder::make());
    TRY(writeFiles(folder.path(), plan.files));
    for (const Arguments& call : plan.calls) {
        job.onProgress({.stage = "Writing " + call.back()});
        const std::string output =
            TRY(runChecked({.program = plan.program, .arguments = call, .folder = folder.path()}, job));
        // openFPGALoader 0.10 exits with 0 when an iCE40 does not start, or its flash reads back wrong.
        if (output.find("FAIL") != std::string::npos || output.find("Verification failed") != std::string::npos) {
            return fail(plan.program.filename().string() + " reports a failure", "It said:\n" + output);
        }
    }
    return {};
}

}  // namespace softsensor
