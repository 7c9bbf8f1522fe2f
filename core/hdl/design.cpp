#include "hdl/design.h"

#include <cmath>

#include "hdl/core_sources.h"
#include "hdl/design_readme.h"
#include "hdl/memory_contents.h"
#include "hdl/planner.h"
#include "hdl/register_map.h"
#include "hdl/scaling_package.h"
#include "hdl/templates.h"
#include "hdl/vectors.h"

namespace softsensor {
namespace {

Result<std::vector<VhdlFile>> topSources(const Design& design) {
    constexpr double kFlashWakeUs = 100;  // Common flashes ask for 3 to 30.
    TemplateValues values{{"boardName", asComment(design.board.name)},
                          {"loadsWeights", design.plan.loadsWeights()},
                          {"usesFlash", design.readsFlash()},
                          {"images", design.datapath.readsImages()},
                          {"hasLeds", !design.board.ledPins.empty()},
                          {"flashAddress", fmt::format("{:06X}", kFlashWeightAddress)},
                          {"wakeCycles", std::lround(std::ceil(kFlashWakeUs * design.device.clockMhz))}};
    const std::string top = fmt::format("rtl/{}.vhd", kTopEntity);
    if (design.board.host == HostInterface::Stream) {
        return std::vector<VhdlFile>{{top, renderTemplate("board/stream_top.vhd", values)}};
    }
    values = TRY(mapRegisters(design.datapath)).addTo(std::move(values));
    std::vector<VhdlFile> sources{{"rtl/spi_slave.vhd", renderTemplate("board/spi_slave.vhd")}};
    if (design.datapath.buffersImage) {
        sources.push_back({"rtl/image_buffer.vhd", renderTemplate("image/image_buffer.vhd")});
    }
    if (design.readsFlash()) {
        sources.push_back({"rtl/flash_reader.vhd", renderTemplate("board/flash_reader.vhd")});
    }
    sources.push_back({top, renderTemplate("board/spi_top.vhd", values)});
    return sources;
}

FileSet benchFiles(const Design& design) {
    const TemplateValues values = mapRegisters(design.datapath)
                                      .value_or(RegisterMap{})
                                      .addTo({{"loadsWeights", design.plan.loadsWeights()},
                                              {"spi", design.board.host == HostInterface::Spi},
                                              {"sources", fmt::join(design.sources, " \\\n  ")}});
    FileSet files{{kScalingFile, scalingPackage(design.network)}};
    for (const char* name : {kTestBenchFile, kVectorPackageFile, "Makefile"}) {
        files[name] = renderTemplate(name, values);
    }
    // GHDL would take minutes to send the weights through the top.
    if (constexpr const char* kTopBench = "sim/top_tb.vhd"; !design.plan.loadsWeights()) {
        files[kTopBench] = renderTemplate(kTopBench, values);
    }
    return files;
}

/// The constraints, and a script for the vendor's own tool.
FileSet buildFiles(const Design& design) {
    const bool hasPins = design.board.host == HostInterface::Spi;
    TemplateValues values{{"hasPins", hasPins},
                          {"clockPort", design.board.clockPort()},
                          {"hasLeds", !design.board.ledPins.empty()},
                          {"volts", voltsOf(design.board.ioStandard)},
                          {"isLowVoltage", design.board.ioStandard == IoStandard::Lvcmos18},
                          {"clockMhz", design.device.clockMhz},
                          {"periodNs", fmt::format("{:.3f}", 1000 / design.device.clockMhz)},
                          {"part", design.device.part},
                          {"sources", fmt::join(design.sources, "\n  ")}};
    if (design.device.family == Family::Xilinx7) {
        values.emplace("pins",
                       design.pinLines("set_property -dict {{PACKAGE_PIN {1} IOSTANDARD {2}}} [get_ports {0}]\n"));
        return {{"constraints/soft_sensor.xdc", renderTemplate("vendor/soft_sensor.xdc", values)},
                {"vivado.tcl", renderTemplate("vendor/vivado.tcl", values)}};
    }
    values.emplace(
        "pins",
        design.pinLines(
            "ldc_set_location -site {{{1}}} [get_ports {0}]\nldc_set_port -iobuf {{IO_TYPE={2}}} [get_ports {0}]\n"));
    values.emplace("pcfPins", design.pinLines("set_io {0} {1}\n"));
    return {{kPinFile, renderTemplate("vendor/soft_sensor.pcf", values)},
            {"constraints/soft_sensor.pdc", renderTemplate("vendor/soft_sensor.pdc", values)},
            {"radiant.tcl", renderTemplate("vendor/radiant.tcl", values)}};
}

}  // namespace

std::string Design::pinLines(const char* format) const {
    Board::Pins pins = board.pins;
    pins.insert(board.ledPins.begin(), board.ledPins.end());
    if (readsFlash()) {
        pins.insert(board.flashPins.begin(), board.flashPins.end());
    }
    std::string lines;
    for (const auto& [port, pin] : pins) {
        lines += fmt::format(fmt::runtime(format), port, pin, nameOf(board.ioStandard));
    }
    return lines;
}

Result<Design> planDesign(const QuantizedNetwork& network, const Device& device, const CircuitOptions& options) {
    const Board board = TRY(findBoard(options.board.value_or(device.defaultBoard)));
    Design design{.device = device, .options = options, .board = board, .network = network};
    if (!design.board.suits(device)) {
        return failUsage(fmt::format("the board {} carries the device {}, not {}", design.board.id,
                                     design.board.deviceId, device.id),
                         options.board ? "Choose that device, or another board."
                                       : "Set default_board in the device's file, such as to axi-stream.");
    }
    design.device.clockMhz = options.clockMhz.value_or(design.board.clockMhz.value_or(device.clockMhz));
    design.datapath = TRY(lowerNetwork(network));
    design.datapath.buffersImage = design.datapath.readsImages() && board.host == HostInterface::Spi;
    design.plan = TRY(planCircuit(design.datapath, design.device, options));
    return design;
}

Result<Design> generateDesign(const QuantizedNetwork& network, const Recording& recording, const std::string& title,
                              const Device& device, const CircuitOptions& options) {
    Design design = TRY(planDesign(network, device, options));
    const std::vector<VhdlFile> top = TRY(topSources(design));
    std::vector<VhdlFile> sources = coreSources(design.datapath, design.plan, title);
    for (const VhdlFile& source : sources) {
        design.files["sources.txt"] += source.path + "\n";
    }
    sources.insert(sources.end(), top.begin(), top.end());
    for (VhdlFile& source : sources) {
        design.sources.push_back(source.path);
        design.files[source.path] = std::move(source.text);
    }
    if (design.plan.loadsWeights()) {
        design.files[kWeightImageFile] = weightImage(design.datapath, design.plan, design.plan.banks.front());
    }
    const TestVectors vectors = TRY(makeVectors(network, recording));
    design.files.merge(vectorFiles(vectors));
    design.files.merge(buildFiles(design));
    design.files.merge(benchFiles(design));
    design.files["README.md"] = designReadme(design, title);
    return design;
}

}  // namespace softsensor
