#include "hdl/memory_contents.h"

#include <functional>
#include <set>

#include <fmt/format.h>

namespace softsensor {
namespace {

struct StepPlace {
    int layer = 0;
    int pass = 0;
    int step = 0;
};

/// Lanes that have no neuron, and inputs beyond the last, get the weight 0.
std::int32_t weightAt(const Datapath& datapath, const CircuitPlan& plan, StepPlace place, int lane) {
    const CircuitLayer& layer = datapath.layers[place.layer];
    const int width = plan.shape.requantisers;
    const bool folded = plan.schedule.layers[place.layer].folded;
    const int neuron = folded ? lane / width : place.pass * plan.shape.lanesAtOnce + (plan.isSequential() ? 0 : lane);
    const int input = folded ? place.step * width + lane % width : place.step;
    return neuron < layer.neurons() && input < layer.inputs() ? layer.weights(neuron, input) : 0;
}

void forEachWord(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank,
                 const std::function<void(StepPlace, const std::vector<std::int32_t>&)>& visit) {
    std::vector<std::int32_t> word(bank.lanes);
    for (int layer = 0; layer < std::ssize(datapath.layers); ++layer) {
        if (plan.isSequential() && layer != bank.firstLane) {
            continue;
        }
        for (int pass = 0; pass < plan.schedule.layers[layer].passes; ++pass) {
            for (int step = 0; step < plan.schedule.layers[layer].steps; ++step) {
                for (int lane = 0; lane < bank.lanes; ++lane) {
                    const std::int32_t weight = weightAt(datapath, plan, {layer, pass, step}, bank.firstLane + lane);
                    word[lane] = plan.encoding ? static_cast<std::int32_t>(plan.encoding->encode(weight)) : weight;
                }
                visit({layer, pass, step}, word);
            }
        }
    }
}

/// GHDL cannot synthesise a memory of one word.
class Aggregate {
public:
    void addComment(const std::string& comment) { pending_ = "    -- " + comment + "\n"; }
    void addWord(const std::string& word) {
        text_ += fmt::format("{}{}    {} => {}", count_ > 0 ? ",\n" : "", std::exchange(pending_, {}), count_, word);
        last_ = word;
        ++count_;
    }
    std::string text() const { return count_ > 1 ? text_ : text_ + ",\n    1 => " + last_; }

private:
    std::string text_;
    std::string pending_;
    std::string last_;
    int count_ = 0;
};

std::string sumLiteral(const Datapath& datapath, std::int64_t value) {
    return datapath.needsWideSums()
               ? fmt::format("{}sx\"{:016X}\"", datapath.sumBits, static_cast<std::uint64_t>(value))
               : fmt::format("{}", value);
}

struct NeuronWord {
    std::int64_t bias = 0;
    std::int64_t multiplier = 0;
    std::int64_t shiftIndex = 0;
};

struct Beat {
    std::size_t layer = 0;
    bool endsPass = false;
    std::vector<NeuronWord> neurons;  // All zero where a requantiser has none.
};

std::vector<Beat> beatsOf(const Datapath& datapath, const CircuitPlan& plan) {
    const int width = plan.shape.requantisers;
    const int beatsPerPass = plan.shape.lanesAtOnce / width;
    std::vector<Beat> beats;
    for (std::size_t index = 0; index < datapath.layers.size(); ++index) {
        const CircuitLayer& layer = datapath.layers[index];
        const LayerSchedule& schedule = plan.schedule.layers[index];
        for (int beat = 0; beat < schedule.beats; ++beat) {
            beats.push_back(
                {index, beat + 1 == schedule.beats || (beat + 1) % beatsPerPass == 0, std::vector<NeuronWord>(width)});
            for (int position = 0; position < (schedule.folded ? 1 : width); ++position) {
                if (const int neuron = schedule.folded ? beat : beat * width + position; neuron < layer.neurons()) {
                    const Requantiser& requantiser = layer.requantisers[neuron];
                    beats.back().neurons[position] = {
                        layer.biases[neuron], requantiser.multiplier,
                        std::ranges::find(datapath.shifts, requantiser.shift) - datapath.shifts.begin()};
                }
            }
        }
    }
    return beats;
}

/// Takes a ROM field by field, and word by word.
class ColumnReader {
public:
    void beginWord() { next_ = 0; }
    void add(std::int64_t field, int bits) {
        columns_.resize(std::max(columns_.size(), next_ + bits));
        for (int bit = 0; bit < bits; ++bit) {
            columns_[next_++].push_back(static_cast<char>((field >> bit) & 1));
        }
    }

    RomColumns count() const {
        RomColumns counts;
        std::set<std::string_view> seen;
        for (const std::string& column : columns_) {
            const auto ones = std::ranges::count(column, 1);
            const auto changes = std::min(ones, std::ssize(column) - ones);
            counts.live += changes > 0 ? 1 : 0;
            if (changes > 0 && seen.insert(column).second) {
                ++counts.distinct;
                counts.changes += static_cast<double>(changes);
            }
        }
        return counts;
    }

private:
    std::vector<std::string> columns_;
    std::size_t next_ = 0;
};

}  // namespace

std::string weightRomContents(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank) {
    Aggregate rom;
    forEachWord(datapath, plan, bank, [&](StepPlace place, const std::vector<std::int32_t>& word) {
        if (place.step == 0) {
            rom.addComment(fmt::format("layer {}, pass {}", place.layer, place.pass));
        }
        rom.addWord(fmt::format("({}{:4})", word.size() == 1 ? "0 => " : "", fmt::join(word, ", ")));
    });
    return rom.text();
}

std::string neuronRomContents(const Datapath& datapath, const CircuitPlan& plan) {
    Aggregate rom;
    std::optional<std::size_t> layer;
    for (const Beat& beat : beatsOf(datapath, plan)) {
        if (std::exchange(layer, beat.layer) != beat.layer) {
            rom.addComment(fmt::format("layer {}", beat.layer));
        }
        std::vector<std::string> neurons;
        for (const NeuronWord& neuron : beat.neurons) {
            neurons.push_back(fmt::format("{} => ({}, {}, {})", neurons.size(), sumLiteral(datapath, neuron.bias),
                                          neuron.multiplier, neuron.shiftIndex));
        }
        rom.addWord(fmt::format("({}, {}, ({}))", beat.layer, beat.endsPass, fmt::join(neurons, ", ")));
    }
    return rom.text();
}

RomColumns weightRomColumns(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank) {
    ColumnReader reader;
    forEachWord(datapath, plan, bank, [&](StepPlace, const std::vector<std::int32_t>& word) {
        reader.beginWord();
        for (const std::int32_t weight : word) {
            reader.add(weight, plan.weightBits);
        }
    });
    return reader.count();
}

RomColumns neuronRomColumns(const Datapath& datapath, const CircuitPlan& plan) {
    ColumnReader reader;
    for (const Beat& beat : beatsOf(datapath, plan)) {
        reader.beginWord();
        reader.add(static_cast<std::int64_t>(beat.layer), bitsFor(std::ssize(datapath.layers)));
        reader.add(beat.endsPass ? 1 : 0, 1);
        for (const NeuronWord& neuron : beat.neurons) {
            reader.add(neuron.bias, datapath.sumBits);
            reader.add(neuron.multiplier, datapath.multiplierBits);
            reader.add(neuron.shiftIndex, bitsFor(std::ssize(datapath.shifts)));
        }
    }
    return reader.count();
}

std::string weightImage(const Datapath& datapath, const CircuitPlan& plan, const WeightBank& bank) {
    std::string image;
    forEachWord(datapath, plan, bank, [&](StepPlace, const std::vector<std::int32_t>& word) {
        for (int bit = 0; bit < bank.lanes * plan.weightBits; ++bit) {
            if (bit % 8 == 0) {
                image.push_back('\0');
            }
            const int value = (word[bit / plan.weightBits] >> (bit % plan.weightBits)) & 1;
            image.back() = static_cast<char>(image.back() | value << (bit % 8));
        }
    });
    return image;
}

}  // namespace softsensor
