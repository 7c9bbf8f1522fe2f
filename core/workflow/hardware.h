#pragma once

#include "workflow/export_folder.h"
#include "workflow/prediction.h"

namespace softsensor {

struct BuildRequest {
    ModelChoice model;
    std::string device;  // As findDevice takes it.
    CircuitOptions options;
};

BuildRequest requestOf(const BuildTarget& target);

/// With open tools. False for a device or a board that does not exist.
bool makesBitstream(const BuildRequest& request);

/// The network as a circuit with these options reads it. An FP32 model has none.
Result<QuantizedNetwork> circuitNetwork(LoadedModel model, const CircuitOptions& options);

Result<Design> designModel(const Project& project, const BuildRequest& request);

/// Each of these stores its result, and does not repeat a result that the project holds.
/// A mismatch or a design that does not fit is a result: see BuildRecord::problem.
Result<BuildRecord> verifyModel(Project& project, const BuildRequest& request, VerificationLevel level,
                                const Toolbox& tools, const JobContext& job);
Result<BuildRecord> synthesiseModel(Project& project, const BuildRequest& request, const Toolbox& tools,
                                    const JobContext& job);

/// Each of these synthesises the design if need be, and then replaces our figures by those of Vivado or Radiant:
/// from reports that the user made of this design, or from a run of the tool.
Result<BuildRecord> importVendorReports(Project& project, const BuildRequest& request,
                                        std::span<const std::filesystem::path> reports, const Toolbox& tools,
                                        const JobContext& job);
Result<BuildRecord> runVendorTool(Project& project, const BuildRequest& request, const Toolbox& tools,
                                  const JobContext& job);

/// Verifies the VHDL of each request and synthesises it, on all cores. Calls `onProjectChanged` after each result.
Result<std::vector<BuildRecord>> buildModels(Project& project, std::span<const BuildRequest> requests,
                                             const Toolbox& tools, const std::function<void()>& onProjectChanged,
                                             const JobContext& job);

/// Removes the data set's failed builds that are of other sources than would be generated now.
Result<void> forgetStaleFailures(Project& project, DatasetId dataset);

struct ExportedDesign {
    Design design;
    std::optional<std::filesystem::path> bitstream;
};

/// Writes the VHDL folder. Adds what synthesis made, and the waveform of a mismatch, if the project holds them for
/// exactly these sources.
Result<ExportedDesign> exportDesign(const Project& project, const BuildRequest& request,
                                    const std::filesystem::path& folder, Overwrite overwrite);

/// A safe name for a build's folder: "model-2-ice40up5k-parallel". It has the fold unless that is the best one.
std::string folderNameOf(const ProjectContents& contents, const BuildRequest& request);

}  // namespace softsensor
