#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "report/hardware_figures.h"
#include "workflow/board_validation.h"
#include "workflow/estimating.h"
#include "workflow/user_settings.h"

namespace softsensor::cli {
namespace {

using Json = nlohmann::ordered_json;

struct CircuitJob {
    Project project;
    BuildRequest request;
    Toolbox tools;
};

Result<CircuitJob> prepareJob(const Arguments& arguments, Console& console) {
    TRY(findDevice(arguments.device));
    Project project = TRY(Project::open(arguments.project));
    const ModelChoice model = TRY(chosenModel(project, arguments, console));
    Toolbox tools = TRY(loadToolbox());
    return CircuitJob{std::move(project), {model, arguments.device, arguments.circuit}, std::move(tools)};
}

Json targetJson(const BuildRecord& build) {
    return {{"model", build.target.model},
            {"fold", build.target.fold},
            {"device", build.target.device},
            {"architecture", nameOf(build.target.options.architecture)},
            {"state", buildState(build)}};
}

Json verificationJson(const Verification& check) {
    return {{"level", nameOf(check.level)}, {"vectors", check.vectors},     {"mismatches", check.mismatches},
            {"cycles", check.cycles},       {"simulator", check.simulator}, {"unchecked", check.unchecked}};
}

Json synthesisJson(const BuildRecord& build) {
    const Synthesis& synthesis = *build.synthesis;
    const auto used = [&](Resource resource) {
        const double count = build.use(resource).value_or(ResourceUse{}).used;
        return count == std::floor(count) ? Json(std::llround(count)) : Json(count);
    };
    const auto& power = synthesis.power;
    return {{"fits", synthesis.fits},
            {"lanes", synthesis.lanes},
            {"luts", used(Resource::Luts)},
            {"dsps", used(Resource::Dsps)},
            {"ram_blocks", used(Resource::RamBlocks)},
            {"spram_blocks", used(Resource::LargeRamBlocks)},
            {"fmax_mhz", orNull(synthesis.fmaxMhz)},
            {"clock_mhz", synthesis.clockMhz},
            {"cycles", synthesis.cycles},
            {"latency_us", synthesis.latencyUs()},
            {"latency_over_spi_us", orNull(synthesis.latencyOverSpiUs())},
            {"power_mw", power ? Json(power->totalMw()) : Json()},
            {"power_range_mw", power ? Json{power->lowestMw, power->highestMw} : Json()},
            {"energy_uj", orNull(synthesis.energyUj())},
            {"origins",
             {{"resources", nameOf(synthesis.resourceOrigin)},
              {"fmax", nameOf(synthesis.fmaxOrigin)},
              {"cycles", nameOf(synthesis.cyclesOrigin)},
              {"power", nameOf(synthesis.powerOrigin)}}},
            {"netlist_check", synthesis.netlistCheck ? verificationJson(*synthesis.netlistCheck) : Json()}};
}

void describeSynthesis(const BuildRecord& build, Console& console) {
    for (const ResourceUse& use : build.synthesis->resources) {
        console.say(fmt::format("{}: {:g} of {:g} ({:.0f} %, {})", nameOf(use.resource), use.used, use.available,
                                use.percent(), nameOf(build.synthesis->resourceOrigin)));
    }
    for (const KeyFigure& figure : buildFigures(build)) {
        console.say(fmt::format("{}: {} ({})", figure.label, figure.value, figure.detail));
    }
    for (const std::string& sentence : build.problem() ? std::vector<std::string>() : describeBuild(build)) {
        console.say(sentence);
    }
}

Result<BuildRecord> synthesise(CircuitJob& job, const Arguments& arguments, const JobContext& context) {
    if (!arguments.vendorReports.empty()) {
        const std::vector<std::filesystem::path> reports(arguments.vendorReports.begin(),
                                                         arguments.vendorReports.end());
        return importVendorReports(job.project, job.request, reports, job.tools, context);
    }
    return (arguments.runsVendorTool ? runVendorTool : synthesiseModel)(job.project, job.request, job.tools, context);
}

/// The one that was named, or else one beside the project.
std::filesystem::path folderFor(const CircuitJob& job, const Arguments& arguments) {
    const std::filesystem::path beside =
        std::filesystem::path(arguments.project)
            .replace_extension()
            .concat("-" + folderNameOf(job.project.contents().value_or(ProjectContents()), job.request));
    return std::filesystem::absolute(arguments.out.empty() ? beside : std::filesystem::path(arguments.out));
}

}  // namespace

void showBuilds(const ProjectContents& contents, std::span<const BuildRecord> builds, Console& console) {
    console.json()["builds"] = Json::array();
    for (const BuildRecord& build : builds) {
        Json& json = console.json()["builds"].emplace_back(targetJson(build));
        json.update(build.synthesis ? synthesisJson(build) : Json::object());
        json["verifications"] = Json::array();
        std::ranges::transform(build.verifications, std::back_inserter(json["verifications"]), verificationJson);
    }
    if (!builds.empty()) {
        console.say("");
        console.show(buildTable(contents, builds));
    }
}

Result<void> generateCommand(const Arguments& arguments, Console& console) {
    const CircuitJob job = TRY(prepareJob(arguments, console));
    const ExportedDesign written = TRY(exportDesign(job.project, job.request, arguments.out, arguments.overwrite()));
    console.say(
        fmt::format("Wrote {}. Its README.md describes the ports, and `make check` simulates it.", arguments.out));
    if (const std::optional<std::string> shortage = expectedShortage(written.design)) {
        console.note("Note: by the estimate it " + *shortage + ". Use fewer lanes or bits.");
    }
    console.json().update({{"model", job.request.model.model}, {"folder", arguments.out}});
    return {};
}

Result<void> verifyCommand(const Arguments& arguments, Console& console) {
    CircuitJob job = TRY(prepareJob(arguments, console));
    const BuildRecord build = TRY(verifyModel(job.project, job.request, arguments.level, job.tools, console.job()));
    const Verification& check = *build.verificationAt(arguments.level);
    console.json() = targetJson(build);
    console.json().update(verificationJson(check));
    console.say(fmt::format("{} vectors, {} mismatches, {} cycles (simulated at {} level in {})", check.vectors,
                            check.mismatches, check.cycles, nameOf(check.level), check.simulator));
    if (!check.unchecked.empty()) {
        console.note("Not checked: " + check.unchecked);
    }
    const std::optional<Error> mismatch = mismatchOf(check);
    if (mismatch) {
        const std::filesystem::path folder = folderFor(job, arguments);
        TRY(exportDesign(job.project, job.request, folder, arguments.overwrite()));
        console.note(
            fmt::format("The sources and the waveform, {}, are in {}", waveformFile(check.level), folder.string()));
    }
    return mismatch ? Failure(*mismatch) : Result<void>();
}

Result<void> synthCommand(const Arguments& arguments, Console& console) {
    CircuitJob job = TRY(prepareJob(arguments, console));
    const BuildRecord build = TRY(synthesise(job, arguments, console.job()));
    console.json() = targetJson(build);
    console.json().update(synthesisJson(build));
    console.json()["bitstream"] = nullptr;
    describeSynthesis(build, console);
    console.say(outcomeOf(build, loadBoardResults(job.project, build.id).value_or(BoardResults())));
    if (build.hasBitstream || arguments.runsVendorTool || !arguments.out.empty()) {
        const std::filesystem::path folder = folderFor(job, arguments);
        const auto bitstream = TRY(exportDesign(job.project, job.request, folder, arguments.overwrite())).bitstream;
        console.json()["bitstream"] = orNull(bitstream);
        console.say("Wrote " + bitstream.value_or(folder).string());
    }
    const std::optional<Error> problem = build.problem();
    return problem ? Failure(*problem) : Result<void>();
}

}  // namespace softsensor::cli
