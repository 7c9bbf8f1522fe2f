#pragma once
// What the user can ask for. Each call queues a job and returns at once. A failure becomes a notice.

#include "search/goal.h"
#include "session/session.h"
#include "workflow/catalogue.h"
#include "workflow/conversion.h"
#include "workflow/hardware.h"
#include "workflow/model_import.h"
#include "workflow/slurm_sweep.h"

namespace softsensor::actions {

enum class Destination { NewProject, OpenProject };

void openProject(Session& session, const std::filesystem::path& file);
/// A study that names data starts a new project. One that does not fills the forms of the open project.
void openStudy(Session& session, const std::filesystem::path& file);
/// Fills the forms, and leaves the study's data aside.
void loadStudyPlan(Session& session, const std::filesystem::path& file);

void addData(
    Session& session, Destination destination, const std::vector<DataSource>& sources, const Finish& then = [] {});
using PreparedDatasets = std::shared_ptr<const std::vector<PreparedDataset>>;
void addPreparedData(Session& session, Destination destination, const PreparedDatasets& datasets, const Finish& then);
void download(Session& session, const CatalogueEntry& entry);
void removeDataset(Session& session, const DatasetRecord& dataset);

/// Empty for all.
std::vector<DatasetId> datasetsToTrain(const Session& session);

/// Each is empty if nothing stands in the way.
QString whyNotTrain(const Session& session);
QString whyNotBuild(const Session& session);
QString whyNotExport(const Session& session);

/// On the selected data set.
void explore(Session& session, const Goal& goal);
void train(Session& session);
/// The options need not name the program.
void trainOnCluster(Session& session, SlurmOptions options, int coresPerTask);
void trainAndBuild(Session& session);
/// Into the selected data set, or without one into a new project.
void importModel(Session& session, const std::filesystem::path& file);
void convert(Session& session, const ConversionRequest& request);
void approximateFile(Session& session, const FileApproximationRequest& request,
                     const std::function<void(const FileApproximation&)>& show);
void removeModel(Session& session, const ModelRecord& model);
void predict(Session& session, const ModelChoice& choice, const std::filesystem::path& data, const ReadOptions& options,
             const std::filesystem::path& out);

/// The selected model on each device and architecture of the plan. None while whyNotBuild has a reason.
std::vector<BuildRequest> plannedBuilds(const Session& session);
/// "iCE40UP5K, parallel"
QString titleOf(const BuildRequest& request);
/// They are of one model.
void build(Session& session, const std::vector<BuildRequest>& requests);
void verify(Session& session, VerificationLevel level);
void synthesise(Session& session);
void importVendorReports(Session& session, const BuildRequest& request,
                         const std::vector<std::filesystem::path>& reports);
void runVendorTool(Session& session, const BuildRequest& request);

/// These two make a folder of their own in `parent`.
void exportDesign(Session& session, const BuildRequest& request, const std::filesystem::path& parent);
void exportEverything(Session& session, const std::filesystem::path& parent);
void exportReport(Session& session, const std::filesystem::path& file);
/// For a small file, which should not wait in the queue.
void saveFile(Session& session, const QString& what, const std::filesystem::path& file, const std::string& bytes);

}  // namespace softsensor::actions
