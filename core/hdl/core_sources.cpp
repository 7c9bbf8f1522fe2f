#include "hdl/core_sources.h"

#include <zlib.h>

#include "hdl/graph_tables.h"
#include "hdl/memory_contents.h"
#include "hdl/scan_tables.h"
#include "hdl/templates.h"

namespace softsensor {
namespace {

std::string layerTable(const Datapath& datapath, const Schedule& schedule) {
    std::vector<std::string> rows;
    int firstBeat = 0;
    for (std::size_t index = 0; index < schedule.layers.size(); ++index) {
        const CircuitLayer& layer = datapath.layers[index];
        const LayerSchedule& timing = schedule.layers[index];
        rows.push_back(fmt::format(
            "    -- {} inputs, {} neurons\n"
            "    {} => (last_step => {}, last_pass => {}, gap => {}, lead_out => {}, first_slot => {},\n"
            "          zero_point => {}, lowest => {}, highest => {})",
            layer.inputs(), layer.neurons(), index, timing.steps - 1, timing.passes - 1, timing.gap, timing.leadOut,
            firstBeat % schedule.beatSlots(), layer.zeroPoint, layer.lowest, layer.highest));
        firstBeat += timing.beats;
    }
    return fmt::format("{}", fmt::join(rows, ",\n"));
}

std::string featureTable(const Datapath& datapath) {
    std::vector<std::string> rows;
    const auto add = [&](const char* kind, int channel, int length) {
        const auto& delayed = datapath.delayedChannels;
        const auto line = std::ranges::find(delayed, channel);
        rows.push_back(fmt::format("    {} => (kind => {}, channel => {}, length => {}, line => {})", rows.size(), kind,
                                   channel, length, line == delayed.end() ? -1 : line - delayed.begin()));
    };
    for (int channel = 0; channel < datapath.channels; ++channel) {
        add("CURRENT", channel, 0);
    }
    for (const HistoryTap& tap : datapath.history) {
        add(tap.kind == TapKind::Average ? "AVERAGE" : "DELAYED", tap.channel, tap.length);
    }
    return fmt::format("{}", fmt::join(rows, ",\n"));
}

std::string shiftTable(const Datapath& datapath) {
    std::vector<std::string> entries;
    for (const int shift : datapath.shifts) {
        entries.push_back(fmt::format("{} => {}", entries.size(), shift));
    }
    return fmt::format("{}", fmt::join(entries, ", "));
}

int highestCount(const Schedule& schedule) {
    int highest = 1;
    for (const LayerSchedule& layer : schedule.layers) {
        highest = std::max({highest, layer.steps - 1, layer.passes - 1, layer.gap, layer.leadOut});
    }
    return highest;
}

TemplateValues networkValues(const Datapath& datapath, const CircuitPlan& plan, const std::string& title) {
    const IntegerFormat weights{std::max(plan.weightBits, 1), /*isSigned=*/!plan.encoding};
    return {{"title", asComment(title)},
            {"inputCount", datapath.channels},
            {"wordInputs", datapath.wordInputs()},
            {"images", datapath.readsImages()},
            {"unrolled", plan.isUnrolled()},
            {"shiftAdd", plan.encoding.has_value()},
            {"multiplies", datapath.multipliesSums},
            {"productBits", datapath.productBits()},
            {"inputBits", datapath.inputCodes.bits},
            {"inputSigned", datapath.inputCodes.isSigned},
            {"outputCount", datapath.outputs},
            {"outputBits", datapath.outputCodes.bits},
            {"outputSigned", datapath.outputCodes.isSigned},
            {"cycles", plan.schedule.cycles},
            {"sequential", plan.isSequential()},
            {"loadsWeights", plan.loadsWeights()},
            {"lanes", plan.lanes},
            {"pairedLanes", plan.pairedLanes},
            {"hasPairs", plan.pairedLanes > 0},
            {"dspLanes", plan.dspLanes},
            {"requantisers", plan.shape.requantisers},
            {"folded", !plan.isUnrolled() && plan.schedule.layers.back().folded},
            {"deepPipeline", plan.shape.deepPipeline},
            {"activationBits", datapath.activationBits},
            {"weightBits", plan.weightBits},
            {"sumBits", datapath.sumBits},
            {"wideSums", datapath.needsWideSums()},
            {"multiplierBits", datapath.multiplierBits},
            {"codeBits", datapath.codeBits},
            {"layerCount", datapath.layers.size()},
            {"featureCount", datapath.layers.front().inputs()},
            {"beatSlots", plan.schedule.beatSlots()},
            {"delayLines", datapath.delayedChannels.size()},
            {"delayBits", datapath.delayBits()},
            {"lowestWeight", weights.min()},
            {"highestWeight", weights.max()},
            {"highestMultiplier", IntegerFormat{datapath.multiplierBits, /*isSigned=*/false}.max()},
            {"highestCount", highestCount(plan.schedule)},
            {"layers", layerTable(datapath, plan.schedule)},
            {"features", featureTable(datapath)},
            {"shifts", shiftTable(datapath)}};
}

struct Rom {
    std::string name;
    std::string description;
    std::string wordType;
    int words = 0;
    Storage storage{};
    std::string contents;
    bool holdsBeats = false;
};

VhdlFile romSource(const Datapath& datapath, const Rom& rom) {
    return {"rtl/" + rom.name + ".vhd",
            renderTemplate("rtl/rom.vhd", {{"name", rom.name},
                                           {"description", rom.description},
                                           {"wordType", rom.wordType},
                                           {"words", rom.words},
                                           {"images", datapath.readsImages()},
                                           {"ofBeats", rom.holdsBeats},
                                           {"lastAddress", std::max(rom.words, 2) - 1},
                                           {"style", rom.storage == Storage::Block ? "block" : "distributed"},
                                           {"contents", rom.contents}})};
}

/// Appends the bank's source, and returns its instance.
std::string addBank(const Datapath& datapath, const CircuitPlan& plan, std::size_t index,
                    std::vector<VhdlFile>& sources) {
    const WeightBank& bank = plan.banks[index];
    const int lastLane = bank.firstLane + bank.lanes - 1;
    TemplateValues values{{"number", index},
                          {"name", bankEntity(plan, index)},
                          {"firstLane", bank.firstLane},
                          {"lastLane", lastLane},
                          {"laneCount", bank.lanes},
                          {"words", bank.words},
                          {"loaded", bank.storage == Storage::Loaded}};
    if (bank.storage == Storage::Loaded) {
        const std::string image = weightImage(datapath, plan, bank);
        values.emplace("checksum",
                       fmt::format("{:08X}", crc32_z(0, reinterpret_cast<const Bytef*>(image.data()), image.size())));
        sources.push_back(
            {"rtl/weight_ram.vhd", renderTemplate("rtl/weight_ram.vhd", {{"images", datapath.readsImages()},
                                                                         {"shiftAdd", plan.encoding.has_value()}})});
    } else {
        sources.push_back(romSource(
            datapath,
            {.name = bankEntity(plan, index),
             .description = fmt::format("The weights of lanes {} to {}, a word for each step{}.", bank.firstLane,
                                        lastLane, plan.encoding ? ", encoded as arithmetic_pkg reads them" : ""),
             .wordType = fmt::format("weight_array(0 to {})", bank.lanes - 1),
             .words = bank.words,
             .storage = bank.storage,
             .contents = weightRomContents(datapath, plan, bank)}));
    }
    return renderTemplate("rtl/weight_bank.vhd", values);
}

/// Renders templates with the network's values, each as a file of rtl/.
class SourceList {
public:
    explicit SourceList(TemplateValues networkValues) : values(std::move(networkValues)) {}

    void add(const char* folder, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            files.push_back(
                {fmt::format("rtl/{}.vhd", name), renderTemplate(fmt::format("{}/{}.vhd", folder, name), values)});
        }
    }
    /// Makes a template's text a value for later ones.
    void include(const char* key, const char* path) { values.emplace(key, renderTemplate(path, values)); }

    TemplateValues values;
    std::vector<VhdlFile> files;
};

void addEngine(const Datapath& datapath, const CircuitPlan& plan, SourceList& sources) {
    if (const auto& encoding = plan.encoding) {
        sources.values.insert({{"digits", encoding->digits},
                               {"positions", encoding->positions},
                               {"indexBits", encoding->indexBits()},
                               {"indexed", encoding->isIndexed}});
        sources.include("digitProduct", "rtl/digit_product.vhd");
    }
    sources.add("rtl", {"arithmetic_pkg"});
    if (datapath.readsImages()) {
        sources.values.merge(scanValues(datapath, plan.schedule));
        sources.add("image", {"scan_pkg", "replay_counter", "scanner", "image_memory"});
    } else {
        sources.add("rtl", {"sequencer", "history", "activation_ring"});
    }
    std::string instances;
    for (std::size_t index = 0; index < plan.banks.size(); ++index) {
        instances += addBank(datapath, plan, index, sources.files);
    }
    sources.values.emplace("weightBanks", instances.substr(0, instances.size() - 1));
    sources.files.push_back(romSource(
        datapath,
        {.name = "neuron_rom",
         .description =
             "A word for each beat: its layer, whether it ends a pass, and each (bias, multiplier, index into SHIFTS).",
         .wordType = "beat_t",
         .words = plan.schedule.totalBeats(),
         .storage = plan.neuronStorage,
         .contents = neuronRomContents(datapath, plan),
         .holdsBeats = true}));
    sources.add("rtl", {"products", plan.isSequential() ? "sequential_macs" : "parallel_macs", "requantiser",
                        "rescaler", "output_register"});
    sources.include("architecture", "rtl/engine.vhd");
}

}  // namespace

std::string bankEntity(const CircuitPlan& plan, std::size_t index) {
    return plan.banks[index].storage == Storage::Loaded ? "weight_ram" : fmt::format("weight_rom_{}", index);
}

std::vector<VhdlFile> coreSources(const Datapath& datapath, const CircuitPlan& plan, const std::string& title) {
    SourceList sources(networkValues(datapath, plan, title));
    sources.add("rtl", {"network_pkg"});
    if (plan.isUnrolled()) {
        sources.values.merge(graphValues(datapath, plan.graph));
        sources.add("rtl", {"history"});
        sources.add("unrolled", {"graph_pkg", "adder_graph"});
        sources.include("architecture", "unrolled/architecture.vhd");
    } else {
        addEngine(datapath, plan, sources);
    }
    sources.add("rtl", {"soft_sensor"});
    return std::move(sources.files);
}

}  // namespace softsensor
