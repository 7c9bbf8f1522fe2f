#include "hdl/core_sources.h"

#include <zlib.h>

#include "hdl/memory_contents.h"
#include "hdl/templates.h"

namespace softsensor {
namespace {

std::string layerTable(const Datapath& datapath, const Schedule& schedule) {
    std::vector<std::string> rows;
    int firstBeat = 0;
    for (std::size_t index = 0; index < datapath.layers.size(); ++index) {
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
    const IntegerFormat weights{datapath.weightBits};
    return {{"title", asComment(title)},
            {"inputCount", datapath.channels},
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
            {"folded", plan.schedule.layers.back().folded},
            {"deepPipeline", plan.shape.deepPipeline},
            {"activationBits", datapath.activationBits},
            {"weightBits", datapath.weightBits},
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
};

SourceFile romSource(const Rom& rom) {
    return {"rtl/" + rom.name + ".vhd",
            renderTemplate("rtl/rom.vhd", {{"name", rom.name},
                                           {"description", rom.description},
                                           {"wordType", rom.wordType},
                                           {"words", rom.words},
                                           {"lastAddress", std::max(rom.words, 2) - 1},
                                           {"style", rom.storage == Storage::Block ? "block" : "distributed"},
                                           {"contents", rom.contents}})};
}

/// Appends the bank's source, and returns its instance.
std::string addBank(const Datapath& datapath, const CircuitPlan& plan, std::size_t index,
                    std::vector<SourceFile>& sources) {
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
        sources.push_back({"rtl/weight_ram.vhd", renderTemplate("rtl/weight_ram.vhd")});
    } else {
        sources.push_back(romSource({.name = bankEntity(plan, index),
                                     .description = fmt::format("The weights of lanes {} to {}, a word for each step.",
                                                                bank.firstLane, lastLane),
                                     .wordType = fmt::format("weight_array(0 to {})", bank.lanes - 1),
                                     .words = bank.words,
                                     .storage = bank.storage,
                                     .contents = weightRomContents(datapath, plan, bank)}));
    }
    return renderTemplate("rtl/weight_bank.vhd", values);
}

}  // namespace

std::string bankEntity(const CircuitPlan& plan, std::size_t index) {
    return plan.banks[index].storage == Storage::Loaded ? "weight_ram" : fmt::format("weight_rom_{}", index);
}

std::vector<SourceFile> coreSources(const Datapath& datapath, const CircuitPlan& plan, const std::string& title) {
    TemplateValues values = networkValues(datapath, plan, title);
    std::vector<SourceFile> sources;
    const auto add = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            const std::string path = fmt::format("rtl/{}.vhd", name);
            sources.push_back({path, renderTemplate(path, values)});
        }
    };
    add({"network_pkg", "arithmetic_pkg"});
    std::string instances;
    for (std::size_t index = 0; index < plan.banks.size(); ++index) {
        instances += addBank(datapath, plan, index, sources);
    }
    values.emplace("weightBanks", instances.substr(0, instances.size() - 1));
    sources.push_back(romSource(
        {.name = "neuron_rom",
         .description = "A word for each beat: its layer, whether it ends a pass, and each (bias, multiplier, shift).",
         .wordType = "beat_t",
         .words = plan.schedule.totalBeats(),
         .storage = plan.neuronStorage,
         .contents = neuronRomContents(datapath, plan)}));
    add({"sequencer", "history", "activation_ring", "products",
         plan.isSequential() ? "sequential_macs" : "parallel_macs", "requantiser", "rescaler", "output_register",
         "soft_sensor"});
    return sources;
}

}  // namespace softsensor
