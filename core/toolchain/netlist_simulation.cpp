#include "toolchain/netlist_simulation.h"

#include <sstream>

#include "hdl/register_map.h"
#include "hdl/templates.h"
#include "toolchain/bench_report.h"
#include "toolchain/synthesis.h"
#include "toolchain/tool_output.h"
#include "toolchain/yosys.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

constexpr const char* kFolder = "gates";
constexpr int kClocksPerSpiByte = 64;

struct VectorSample {
    TestVectors vectors;
    RowList rows;
};

/// Gates simulate slowly, so this takes only the beginnings of the data, of the last random run and of the extremes.
VectorSample sampleVectors(const Design& design, const TestVectors& all, const RegisterMap& registers) {
    constexpr std::int64_t kCyclesPerRun = 50'000;
    const std::int64_t cyclesPerVector = design.plan.schedule.cycles + kClocksPerSpiByte * registers.bytesPerInference;
    const std::size_t length = std::clamp<std::int64_t>(kCyclesPerRun / cyclesPerVector, 8, 300);
    RowList bounds = all.restarts;
    bounds.insert(bounds.begin(), 0);
    bounds.push_back(all.rows.rows());

    VectorSample sample{.vectors = {.rows = Codes(0, all.rows.columns())}};
    for (std::size_t run = 0; run + 1 < bounds.size(); ++run) {
        const std::size_t runsAfter = bounds.size() - 2 - run;
        if (run == 0 || runsAfter < 2) {
            const std::size_t wanted = length + (runsAfter == 1 ? design.datapath.longestDelay : 0);
            const std::size_t count = std::min(wanted, bounds[run + 1] - bounds[run]);
            sample.vectors.append(all, bounds[run], count);
            for (std::size_t row = 0; row < count; ++row) {
                sample.rows.push_back(bounds[run] + row);
            }
        }
    }
    return sample;
}

/// Adds ports that count how many outputs of LUTs and flip-flops have changed between pulses of `probe`.
std::string withToggleProbe(const std::string& netlist) {
    std::string result;
    std::string samples;
    std::size_t nets = 0;
    bool inLutOrFlipFlop = false;
    std::istringstream lines(netlist);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("module ")) {
            line.insert(line.find('(') + 1, "probe, probe_counts, probe_toggles, ");
        } else if (line.size() > 2 && line.starts_with("  ") && line[2] != ' ' && line[2] != ')') {
            inLutOrFlipFlop = line.starts_with("  SB_LUT4") || line.starts_with("  SB_DFF") ||
                              line.starts_with("  LUT") || line.starts_with("  FD");
        } else if (inLutOrFlipFlop && (line.starts_with("    .O(") || line.starts_with("    .Q("))) {
            const std::size_t open = line.find('(');
            samples += fmt::format("    probe_now[{}] = {};\n", nets++, line.substr(open, line.rfind(')') - open + 1));
        } else if (line == "endmodule") {
            line = renderTemplate("netlist/toggle_probe.v", {{"nets", nets}, {"samples", samples}}) + line;
        }
        result += line + '\n';
    }
    return result;
}

std::string blockRamModel(const char* name, int portBytes) {
    std::string parameters;
    std::string contents;
    const auto add = [&](const char* prefix, const char* array, int count) {
        for (int row = 0; row < count; ++row) {
            parameters += fmt::format("  parameter [255:0] {}_{:02X} = 0;\n", prefix, row);
            contents += fmt::format("    {0}[{1}] = {2}_{1:02X};\n", array, row, prefix);
        }
    };
    add("INIT", "data", 32 * portBytes);
    add("INITP", "parity", 4 * portBytes);
    return renderTemplate(
        "netlist/xilinx_block_ram.v",
        {{"name", name}, {"portBytes", portBytes}, {"parameters", parameters}, {"contents", contents}});
}

/// Yosys's own models of the family's cells, with ours where those have no behaviour or simulate wrongly.
Result<std::string> cellModels(const Workspace& workspace) {
    const bool ice40 = workspace.design().device.family == Family::Ice40;
    TRY(workspace.run(Tool::Yosys,
                      {"-q", "-p", fmt::format("write_file cells.v +/{}/cells_sim.v", ice40 ? "ice40" : "xilinx")}));
    std::string models = TRY(workspace.read("cells.v"));
    const auto replace = [&](const char* header, const std::string& model) {
        if (const std::size_t start = models.find(header); start != std::string::npos) {
            const std::string_view last = "endmodule";
            models.replace(start, models.find(last, start) + last.size() - start, model);
        }
    };
    replace("module RAMB18E1", blockRamModel("RAMB18E1", 2));
    replace("module RAMB36E1", blockRamModel("RAMB36E1", 4));
    replace("module CARRY4", renderTemplate("netlist/xilinx_carry.v"));
    return models;
}

std::string hostProgram(const Design& design, const RegisterMap& registers, bool probed) {
    const Datapath& datapath = design.datapath;
    const bool spi = design.board.host == HostInterface::Spi;
    return renderTemplate("netlist/host.cpp.in", {{"inputCount", datapath.channels},
                                                  {"inputBits", datapath.inputCodes.bits},
                                                  {"outputCount", datapath.outputs},
                                                  {"outputBits", datapath.outputCodes.bits},
                                                  {"outputSigned", datapath.outputCodes.isSigned},
                                                  {"cycles", design.plan.schedule.cycles},
                                                  {"spi", spi},
                                                  {"clockPort", spi ? "clk" : "aclk"},
                                                  {"clockMhz", design.device.clockMhz},
                                                  {"runAddress", registers.runAddress},
                                                  {"loadsWeights", design.plan.loadsWeights()},
                                                  {"usesFlash", design.readsFlash()},
                                                  {"flashAddress", kFlashWeightAddress},
                                                  {"probed", probed}});
}

/// Compiles one translation unit without optimisation, which is far quicker than Verilator's own makefile.
Result<void> compileSimulator(const Workspace& workspace) {
    const auto inFolder = [](const char* name) { return fmt::format("{}/{}", kFolder, name); };
    TRY(workspace.run(Tool::Verilator, {"--cc",
                                        "-Wno-fatal",
                                        "-Wno-lint",
                                        "-Wno-style",
                                        "-Wno-UNOPTFLAT",
                                        "-Wno-TIMESCALEMOD",
                                        "-Wno-COMBDLY",
                                        "-Wno-MULTIDRIVEN",
                                        "-Wno-INITIALDLY",
                                        "--no-timing",
                                        "--x-assign",
                                        "0",
                                        "--x-initial",
                                        "0",
                                        "-DNO_ICE40_DEFAULT_ASSIGNMENTS",
                                        "--top-module",
                                        kTopEntity,
                                        "--prefix",
                                        "Vtop",
                                        "--Mdir",
                                        kFolder,
                                        inFolder("top.v"),
                                        "-v",
                                        inFolder("cells.v")}));
    std::string unit = "#include <verilated.cpp>\n#include <verilated_threads.cpp>\n#include \"host.cpp\"\n";
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(workspace.path() / kFolder, ignored)) {
        if (const std::string name = entry.path().filename(); name.starts_with("Vtop") && name.ends_with(".cpp")) {
            unit += fmt::format("#include \"{}\"\n", name);
        }
    }
    TRY(workspace.write({{inFolder("all.cpp"), unit}}));
    const std::string root = TRY(workspace.capture(Tool::Verilator, {"--getenv", "VERILATOR_ROOT"}));
    const std::string headers = root.substr(0, root.find('\n')) + "/include";
    TRY(workspace.run(Tool::Compiler, {"-std=c++17", "-O0", "-w", "-pthread", "-I", headers, "-I", headers + "/vltstd",
                                       inFolder("all.cpp"), "-o", inFolder("simulator")}));
    return {};
}

Result<NetlistRun> simulateGates(const Workspace& workspace, const std::string& verilog, VerificationLevel level) {
    const Design& design = workspace.design();
    const RegisterMap registers =
        design.board.host == HostInterface::Spi ? TRY(mapRegisters(design.datapath)) : RegisterMap{};
    const VectorSample sample = sampleVectors(design, TRY(workspace.vectors()), registers);
    FileSet files = vectorFiles(sample.vectors);
    files["top.v"] = verilog;
    files["cells.v"] = TRY(cellModels(workspace));
    files["host.cpp"] = hostProgram(design, registers, /*probed=*/level == VerificationLevel::Netlist);
    if (const auto image = design.files.find(kWeightImageFile); image != design.files.end()) {
        files.insert(*image);
    }
    const fs::path folder = workspace.path() / kFolder;
    TRY(writeFiles(folder, files));
    TRY(compileSimulator(workspace));

    const ProcessResult run = TRY(runProcess(
        {.program = folder / "simulator", .folder = folder, .timeLimit = std::chrono::minutes(30)}, workspace.job()));
    NetlistRun result{.verification = readBenchReport(run, sample.rows)};
    result.verification.level = level;
    result.verification.simulator = TRY(workspace.tools().version(Tool::Verilator));
    result.verification.unchecked = "delays, and the vectors outside the sample";
    result.togglesPerCycle = numberAfter(run.output, "TOGGLES").value_or(0) /
                             static_cast<double>(result.verification.vectors * design.plan.schedule.cycles);
    return result;
}

}  // namespace

Result<NetlistRun> simulateNetlist(const Workspace& workspace) {
    workspace.announce("Simulating the netlist");
    return simulateGates(workspace, withToggleProbe(TRY(workspace.read(kNetlistVerilog))), VerificationLevel::Netlist);
}

Result<Verification> simulateBitstream(const Workspace& workspace) {
    workspace.announce("Simulating the bitstream");
    const fs::path decoder = TRY(workspace.tools().find(Tool::IceboxVlog));
    TRY(workspace.write({{"to_verilog.py", renderTemplate("netlist/bitstream_to_verilog.py")}}));
    TRY(workspace.run(Tool::Icepack, {"-u", kBitstreamFile, "unpacked.asc"}));
    TRY(workspace.run(Tool::Python, {"to_verilog.py", decoder, "unpacked.asc", kPinFile,
                                     workspace.design().device.package, "unpacked.v"}));
    const std::string verilog = TRY(workspace.read("unpacked.v"));
    return TRY(simulateGates(workspace, verilog, VerificationLevel::Bitstream)).verification;
}

}  // namespace softsensor
