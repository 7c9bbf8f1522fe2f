#include "features/features.h"

#include <fmt/core.h>

#include "session/deploy_actions.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;
using Step = std::function<void(TimedWindow&)>;

constexpr int kFewRows = 2000;
constexpr const char* kCircuit = " p.ssproj --device ice40up5k";

Step showing(PageId page) {
    return [page](TimedWindow& gui) { gui.session.showPage(page); };
}

Step tab(const char* tabs, int index) {
    return [=](TimedWindow& gui) { gui.showTab(tabs, index); };
}

Step onIce40(const std::function<void(Session&)>& act) {
    return [act](TimedWindow& gui) {
        gui.session.editHardware({.devices = {"ice40up5k"}});
        act(gui.session);
    };
}

Step reportAs(const char* file) {
    return [file](TimedWindow& gui) { actions::exportReport(gui.session, fs::absolute(file)); };
}

std::vector<TimedFeature> dataFeatures() {
    return {{"import", "rows", 100'000, 2,
             [](Inputs& inputs, int rows) -> FeatureUse {
                 const fs::path table = inputs.table(rows);
                 return {{},
                         "new p.ssproj --data " + table.string(),
                         {[table](TimedWindow& gui) { gui.window.openFiles({table}); },
                          [](TimedWindow& gui) { gui.click("import"); }},
                         PageId::Start};
             }},
            {"plot", "rows", 100'000, 1, [](Inputs& inputs, int rows) -> FeatureUse { return {inputs.data(rows)}; }},
            {"zoom", "rows", 100'000, 1,
             [](Inputs& inputs, int rows) -> FeatureUse {
                 return {inputs.data(rows),
                         {},
                         std::vector<Step>(10, [](TimedWindow& gui) { gui.turnWheel("inputPlot"); }),
                         PageId::Data};
             }},
            {"plot predictions", "rows", 100'000, 1,
             [](Inputs& inputs, int rows) -> FeatureUse { return {inputs.model(rows)}; }},
            {"predict", "rows", 100'000, 2,
             [](Inputs& inputs, int rows) -> FeatureUse {
                 const fs::path table = inputs.table(rows);
                 return {inputs.model(kFewRows),
                         "predict p.ssproj --out out.csv --data " + table.string(),
                         {[table](TimedWindow& gui) { actions::predict(gui.session, {2}, table, {}, "out.csv"); }}};
             }},
            {"report on rows", "rows", 100'000, 3,
             [](Inputs& inputs, int rows) -> FeatureUse {
                 return {inputs.model(rows), "report p.ssproj --out out.pdf", {showing(PageId::Report)}};
             }},
            {"train", "rows", kFewRows, 10,
             [](Inputs& inputs, int rows) -> FeatureUse {
                 return {inputs.data(rows), "train p.ssproj", {[](TimedWindow& gui) { gui.click("train"); }}};
             }},
            {"search", "rows", kFewRows, 33, [](Inputs& inputs, int rows) -> FeatureUse {
                 const Goal goal{.minimised = Measure::Energy, .withinPercent = 25, .minutes = 0.5};
                 return {inputs.data(rows),
                         "explore p.ssproj --preset least-energy --minutes 0.5",
                         {[goal](TimedWindow& gui) { actions::explore(gui.session, goal); }},
                         PageId::Explore};
             }}};
}

std::vector<TimedFeature> conversionFeatures() {
    std::vector<TimedFeature> features;
    const auto add = [&](const char* name, int rows, double goal, const char* command, const ConversionRequest& request,
                         PageId page) {
        features.push_back({name, "rows", rows, goal, [=](Inputs& inputs, int size) -> FeatureUse {
                                return {inputs.model(size),
                                        command,
                                        {[request](TimedWindow& gui) { actions::convert(gui.session, request); }},
                                        page};
                            }});
    };
    add("quantise", 100'000, 5, "quantise p.ssproj --model 1 --bits 6", {.source = 1, .bits = {6}}, PageId::Results);
    add("approximate", kFewRows, 5, "approximate p.ssproj --model 2 --digits 1,2 --fine-tune",
        {.source = 2, .digits = {1, 2}, .methods = {ConversionMethod::FineTuned}}, PageId::Digits);
    features.push_back({"import a model", "rows", 100'000, 5, [](Inputs& inputs, int rows) -> FeatureUse {
                            const fs::path model = inputs.onnx();
                            return {inputs.data(rows), "import p.ssproj " + model.string(), {[model](TimedWindow& gui) {
                                        actions::importModel(gui.session, model);
                                    }}};
                        }});
    return features;
}

std::vector<TimedFeature> circuitFeatures() {
    std::vector<TimedFeature> features;
    const auto add = [&](const std::string& name, double goal, const std::string& command, const Step& step) {
        features.push_back({name, "weights", 120, goal, [=](Inputs& inputs, int weights) -> FeatureUse {
                                return {inputs.model(kFewRows, weights), command, {step}, PageId::Hardware};
                            }});
    };
    add("generate", 0.3, std::string("generate --out out") + kCircuit, tab("hardwareTabs", 2));
    for (const auto& entry : {std::pair(VerificationLevel::Rtl, 10),
                              {VerificationLevel::Netlist, 30},
                              {VerificationLevel::Bitstream, 90}}) {
        const VerificationLevel level = entry.first;
        add("verify " + nameOf(level), entry.second, "verify --level " + nameOf(level) + kCircuit,
            onIce40([level](Session& session) { actions::verify(session, level); }));
    }
    add("synthesise", 60, std::string("synth") + kCircuit, onIce40(actions::synthesise));
    for (const ExportFormat format :
         {ExportFormat::C, ExportFormat::Driver, ExportFormat::Vectors, ExportFormat::Onnx, ExportFormat::Qonnx}) {
        const ModelId model = format == ExportFormat::Onnx ? 1 : 2;
        add("export " + nameOf(format), 0.1,
            fmt::format("export p.ssproj --out out --model {} --format {}", model, nameOf(format)),
            [=](TimedWindow& gui) {
                actions::exportModel(gui.session, {model}, format, isFolder(format) ? "." : "out");
            });
    }
    return features;
}

std::vector<TimedFeature> sweepFeatures() {
    std::vector<TimedFeature> features;
    const auto add = [&](const char* name, double goal, const char* command, const std::vector<Step>& steps) {
        features.push_back({name, "runs", 5000, goal, [=](Inputs& inputs, int runs) -> FeatureUse {
                                return {inputs.sweep(runs), command, steps, PageId::Data};
                            }});
    };
    add("open", 1, "list p.ssproj", {});
    add("browse", 2, "",
        {showing(PageId::Results), tab("resultTabs", 1), showing(PageId::Explore), showing(PageId::Train),
         showing(PageId::Digits), showing(PageId::Hardware), showing(PageId::Deploy)});
    add("compare", 2, "compare p.ssproj --topic quantisation", {showing(PageId::Compare), tab("topics", 3)});
    add("train one more", 2, "train p.ssproj --neurons 11 --history none",
        {showing(PageId::Train), [](TimedWindow& gui) {
             gui.session.editGrid(Grid{.neurons = {11}, .training = {.history = HistoryMode::None}});
             gui.click("train");
         }});
    add("export csv", 2, "report p.ssproj --out out.csv", {reportAs("out.csv")});
    add("export pdf", 10, "report p.ssproj --out out.pdf", {reportAs("out.pdf")});
    add("export everything", 10, "",
        {[](TimedWindow& gui) { actions::exportEverything(gui.session, fs::current_path()); }});
    add("save as", 5, "", {[](TimedWindow& gui) { gui.session.saveAs(fs::absolute("copy.ssproj")); }});
    features.push_back({"merge", "runs", 5000, 5, [](Inputs& inputs, int runs) -> FeatureUse {
                            const fs::path shard = inputs.sweep(runs);
                            return {inputs.data(kFewRows),
                                    "merge p.ssproj " + shard.string(),
                                    {[shard](TimedWindow& gui) { actions::mergeShards(gui.session, {shard}); }},
                                    PageId::Deploy};
                        }});
    return features;
}

}  // namespace

std::vector<TimedFeature> allFeatures() {
    std::vector<TimedFeature> features = dataFeatures();
    std::ranges::move(conversionFeatures(), std::back_inserter(features));
    std::ranges::move(circuitFeatures(), std::back_inserter(features));
    std::ranges::move(sweepFeatures(), std::back_inserter(features));
    return features;
}

}  // namespace softsensor
