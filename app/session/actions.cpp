#include "session/actions.h"

#include <QCoreApplication>

#include "base/files.h"
#include "report/hardware_figures.h"
#include "report/wording.h"
#include "search/ranking.h"
#include "session/large_value.h"
#include "session/project_places.h"
#include "session/text.h"
#include "workflow/exploring.h"
#include "workflow/reporting.h"
#include "workflow/study_run.h"
#include "workflow/user_settings.h"

namespace softsensor::actions {
namespace {

/// The dialog that names a file has already asked whether to replace it.
constexpr Overwrite kAskedInDialog = Overwrite::Anything;

namespace fs = std::filesystem;

using Preparation = std::function<Result<PreparedDatasets>()>;

Result<PreparedDatasets> prepare(const std::vector<DataSource>& sources) {
    return shareLarge(TRY(prepareDatasets(sources)));
}

Result<Finish> adoptNewProject(Session& session, const PreparedDatasets& datasets, const Finish& then) {
    Project project = TRY(Project::create(unnamedProjectPath(datasets->front().info.name)));
    TRY(addDatasets(project, *datasets));
    return [then, adopt = TRY(session.adopt(std::move(project)))] {
        adopt();
        then();
    };
}

void addWith(Session& session, Destination destination, std::size_t count, const Preparation& preparation,
             const Finish& then) {
    const QString title = "Import " + qt(counted(static_cast<std::int64_t>(count), "data set"));
    if (destination == Destination::NewProject) {
        session.jobs().submit(title, [=, &session](const JobContext&) -> Result<Finish> {
            return adoptNewProject(session, TRY(preparation()), then);
        });
        return;
    }
    session.submit(title, [=, &session](Project& project, const Toolbox&, const JobContext&) -> Result<Finish> {
        const PreparedDatasets datasets = TRY(preparation());
        const DatasetId added = TRY(addDatasets(project, *datasets)).back();
        return [added, then, &session] {
            session.select(&ViewState::dataset, added);
            session.showPage(PageId::Data);
            then();
        };
    });
}

void withStudy(Session& session, const fs::path& file, const std::function<void(const Study&)>& use) {
    session.jobs().submit("Read " + qt(file.filename()), [=](const JobContext&) -> Result<Finish> {
        return std::bind_front(use, TRY(readStudy(file)));
    });
}

void showPlan(Session& session, const Study& study) {
    session.replacePlan(study.grid, study.hardware);
    session.showPage(PageId::Train);
}

/// A user who has gone to another page meanwhile is left there.
void leaveTrainPage(Session& session, PageId next, std::optional<ModelId> shown = {}) {
    if (session.view().page == PageId::Train) {
        session.selectModel(shown);
        session.showPage(next);
    }
}

using Trainer = std::function<Result<TrainOutcome>(Project&, const TrainRequest&, const Toolbox&, const JobContext&)>;

void trainWith(Session& session, const Trainer& trainer) {
    const TrainRequest request{.datasets = datasetsToTrain(session), .grid = session.grid()};
    const ModelId newest = session.contents()->models.empty() ? 0 : session.contents()->models.back().id;
    session.submit(
        "Train the models",
        [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
            std::vector<ModelId> added = TRY(trainer(project, request, tools, job)).models;
            std::erase_if(added, [newest](ModelId id) { return id <= newest; });
            return [&session, added] {
                const bool isOneDataset = session.contents()->datasets.size() == 1;
                const ModelRecord* const best = isOneDataset ? bestAmong(*session.contents(), added) : nullptr;
                leaveTrainPage(session, PageId::Results, best != nullptr ? std::optional(best->id) : std::nullopt);
            };
        });
}

/// Selects the first build with a problem, which then shows with its remedy, or else the first build.
Finish showBuilds(Session& session, const std::vector<BuildRecord>& builds) {
    return [&session, builds] {
        const auto faulty = std::ranges::find_if(builds, [](const auto& each) { return each.problem().has_value(); });
        if (faulty != builds.end()) {
            session.report(*faulty->problem());
        }
        if (!builds.empty() && session.view().page == PageId::Hardware) {
            session.selectBuild(faulty != builds.end() ? faulty->id : builds.front().id);
        }
    };
}

using BuildStep = std::function<Result<BuildRecord>(Project&, const BuildRequest&, const Toolbox&, const JobContext&)>;

void runOnEach(Session& session, const std::vector<BuildRequest>& requests, const QString& verb,
               const BuildStep& step) {
    for (const BuildRequest& request : requests) {
        const bool isFirst = &request == requests.data();
        session.submit(verb + " for " + titleOf(request),
                       [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                           const BuildRecord build = TRY(step(project, request, tools, job));
                           return isFirst || build.problem() ? showBuilds(session, {build}) : Finish();
                       });
    }
}

Finish announce(Session& session, const QString& what, const fs::path& location, const QString& remark = {}) {
    return [=, &session] { session.notify({"Wrote " + what + " to " + qt(location) + "." + remark, false, location}); };
}

Finish nothingMore() {
    return {};
}

}  // namespace

void openProject(Session& session, const fs::path& file) {
    session.jobs().submit("Open " + qt(file.filename()), [file, &session](const JobContext&) -> Result<Finish> {
        return session.adopt(TRY(Project::open(file)));
    });
}

void openStudy(Session& session, const fs::path& file) {
    withStudy(session, file, [&session, file](const Study& study) {
        if (!study.data.empty()) {
            addData(session, Destination::NewProject, study.data, [&session, study] { showPlan(session, study); });
        } else if (session.project()) {
            showPlan(session, study);
        } else {
            session.report({FileLine{file}, "this study names no data", "Import a data file, then open it again."});
        }
    });
}

void loadStudyPlan(Session& session, const fs::path& file) {
    withStudy(session, file, [&session](const Study& study) { showPlan(session, study); });
}

void addData(Session& session, Destination destination, const std::vector<DataSource>& sources, const Finish& then) {
    addWith(session, destination, sources.size(), std::bind_front(prepare, sources), then);
}

void addPreparedData(Session& session, Destination destination, const PreparedDatasets& datasets, const Finish& then) {
    addWith(
        session, destination, datasets->size(), [datasets] { return datasets; }, then);
}

void download(Session& session, const CatalogueEntry& entry) {
    session.jobs().submit("Download " + qt(entry.name), [entry, &session](const JobContext& job) -> Result<Finish> {
        const Toolbox tools = TRY(loadToolbox());
        const fs::path file = TRY(downloadDataset(entry, downloadFolder(), tools, job));
        return adoptNewProject(session, TRY(prepare({{.files = {file}}})), [] {});
    });
}

void removeDataset(Session& session, const DatasetRecord& dataset) {
    session.submit("Remove " + qt(dataset.info.name), [id = dataset.id](Project& project, const auto&, const auto&) {
        return project.removeDataset(id).map(nothingMore);
    });
}

std::vector<DatasetId> datasetsToTrain(const Session& session) {
    return session.view().trainsAllDatasets ? std::vector<DatasetId>() : std::vector{session.dataset()->id};
}

QString whyNotTrain(const Session& session) {
    if (session.dataset() == nullptr) {
        return "Import data first, or try the built-in example.";
    }
    return session.gridSize() ? QString() : "Correct the form on the Train page first.";
}

QString whyNotBuild(const Session& session) {
    if (session.fold() == nullptr) {
        return "Train a model first.";
    }
    if (session.model()->spec.isFloat()) {
        return "An FP32 model cannot become a circuit. Choose a quantised one, or quantise this one on the Results "
               "page.";
    }
    return session.hardware().devices.empty() || session.hardware().architectures.empty()
               ? "Tick at least one device and one architecture."
               : QString();
}

QString whyNotExport(const Session& session) {
    return session.contents()->models.empty() ? "Train a model first." : QString();
}

void explore(Session& session, const Goal& goal) {
    const SearchRequest request{.dataset = session.dataset()->id, .goal = goal, .seed = session.grid().training.seed};
    session.submit("Search on " + qt(session.dataset()->info.name),
                   [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       const Verdict verdict =
                           TRY(softsensor::explore(project, request, tools, session.observer().onProjectChanged, job));
                       return [&session, build = verdict.choice ? verdict.chosen()->build : std::nullopt] {
                           if (build && session.view().page == PageId::Explore) {
                               session.selectBuild(*build);
                           }
                       };
                   });
}

void train(Session& session) {
    trainWith(session, [&session](auto& project, const auto& request, const auto& tools, const auto& job) {
        return trainModels(project, request, tools, session.observer(), job);
    });
}

void trainOnCluster(Session& session, SlurmOptions options, int coresPerTask) {
    options.program = fs::path(QCoreApplication::applicationDirPath().toStdString()) / "softsensor";
    trainWith(session, [=](auto& project, TrainRequest request, const auto& tools, const auto& job) {
        request.threads = coresPerTask;
        return trainOnSlurm(project, request, options, tools, job);
    });
}

void trainAndBuild(Session& session) {
    session.showPage(PageId::Train);
    session.submit("Train and build",
                   [&session, datasets = datasetsToTrain(session), grid = session.grid(), plan = session.hardware()](
                       Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       const std::vector<BuildRecord> builds = TRY(
                           softsensor::trainAndBuild(project, datasets, grid, plan, tools, session.observer(), job));
                       return [&session, builds] {
                           leaveTrainPage(session, builds.empty() ? PageId::Results : PageId::Hardware);
                           showBuilds(session, builds)();
                       };
                   });
}

void importModel(Session& session, const fs::path& file) {
    const auto showModel = [&session](const ImportedModel& imported) {
        session.selectModel(imported.models.front());
        session.showPage(PageId::Results);
        session.notify({.text = "The model is imported.", .notes = imported.notes});
    };
    const QString title = "Import " + qt(file.filename());
    if (session.dataset() != nullptr) {
        session.submit(title,
                       [=, dataset = session.dataset()->id](Project& project, const Toolbox&,
                                                            const JobContext& job) -> Result<Finish> {
                           return std::bind_front(showModel, TRY(softsensor::importModel(project, file, dataset, job)));
                       });
        return;
    }
    session.jobs().submit(title, [=, &session](const JobContext& job) -> Result<Finish> {
        Project project = TRY(createProjectForModel(unnamedProjectPath(file.stem()), file));
        const ImportedModel imported = TRY(softsensor::importModel(project, file, {}, job));
        return [=, adopt = TRY(session.adopt(std::move(project)))] {
            adopt();
            showModel(imported);
        };
    });
}

void convert(Session& session, const ConversionRequest& request) {
    session.submit((request.digits.empty() ? "Quantise " : "Approximate ") +
                       qt(modelName(*session.contents()->model(request.source))),
                   [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       const TrainOutcome outcome = TRY(convertModel(project, request, tools, session.observer(), job));
                       return [&session, id = outcome.models.back()] { session.selectModel(id); };
                   });
}

void approximateFile(Session& session, const FileApproximationRequest& request,
                     const std::function<void(const FileApproximation&)>& show) {
    session.jobs().submit(
        "Approximate " + qt(request.file.filename()), [=, &session](const JobContext& job) -> Result<Finish> {
            const Toolbox tools = TRY(loadToolbox());
            const FileApproximation result = TRY(softsensor::approximateFile(request, kAskedInDialog, tools, job));
            return [=, &session] {
                show(result);
                announce(session, "the approximated model", request.out)();
            };
        });
}

void removeModel(Session& session, const ModelRecord& model) {
    session.submit("Remove " + qt(modelName(model)), [id = model.id](Project& project, const auto&, const auto&) {
        return project.removeModel(id).map(nothingMore);
    });
}

void predict(Session& session, const ModelChoice& choice, const fs::path& data, const ReadOptions& options,
             const fs::path& out) {
    session.submit("Predict " + qt(data.filename()),
                   [=, &session](Project& project, const Toolbox&, const JobContext&) -> Result<Finish> {
                       const PredictionOutcome outcome =
                           TRY(predictFile(project, choice, data, options, out, kAskedInDialog));
                       Notice notice{.text = "Wrote the predictions to " + qt(out) + ".", .location = out};
                       std::ranges::transform(outcome.errors, std::back_inserter(notice.notes), describeFileError);
                       notice.notes.insert(notice.notes.end(), outcome.notes.begin(), outcome.notes.end());
                       return [&session, notice] { session.notify(notice); };
                   });
}

std::vector<BuildRequest> plannedBuilds(const Session& session) {
    return whyNotBuild(session).isEmpty() ? requestsFor({session.model()->id, session.fold()->fold}, session.hardware())
                                          : std::vector<BuildRequest>();
}

QString titleOf(const BuildRequest& request) {
    const Result<Device> device = findDevice(request.device);
    return qt((device ? device->name : request.device) + ", " + circuitName(request.options));
}

void build(Session& session, const std::vector<BuildRequest>& requests) {
    session.submit(
        "Build " + qt(modelName(*session.contents()->model(requests.front().model.model))),
        [&session, requests](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
            return showBuilds(session,
                              TRY(buildModels(project, requests, tools, session.observer().onProjectChanged, job)));
        });
}

void verify(Session& session, VerificationLevel level) {
    std::vector<BuildRequest> requests = plannedBuilds(session);
    // If none has a bitstream, the job's error says why.
    if (level == VerificationLevel::Bitstream && std::ranges::any_of(requests, makesBitstream)) {
        std::erase_if(requests, std::not_fn(makesBitstream));
    }
    runOnEach(session, requests, "Verify",
              [level](auto& project, const auto& request, const auto& tools, const auto& job) {
                  return verifyModel(project, request, level, tools, job);
              });
}

void synthesise(Session& session) {
    runOnEach(session, plannedBuilds(session), "Synthesise", synthesiseModel);
}

void importVendorReports(Session& session, const BuildRequest& request, const std::vector<fs::path>& reports) {
    runOnEach(session, {request}, "Import reports",
              [reports](auto& project, const auto& each, const auto& tools, const auto& job) {
                  return softsensor::importVendorReports(project, each, reports, tools, job);
              });
}

void runVendorTool(Session& session, const BuildRequest& request) {
    runOnEach(session, {request}, "Run the vendor tool", softsensor::runVendorTool);
}

void exportDesign(Session& session, const BuildRequest& request, const fs::path& parent) {
    session.submit("Export for " + titleOf(request),
                   [=, &session](Project& project, const Toolbox&, const JobContext&) -> Result<Finish> {
                       const fs::path folder = parent / folderNameOf(TRY(project.contents()), request);
                       const auto bitstream =
                           TRY(softsensor::exportDesign(project, request, folder, Overwrite::OwnFilesOnly)).bitstream;
                       return announce(
                           session,
                           bitstream ? "the VHDL and the bitstream, " + qt(bitstream->filename()) + "," : "the VHDL",
                           folder);
                   });
}

void exportEverything(Session& session, const fs::path& parent) {
    session.submit(
        "Export everything",
        [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
            const fs::path folder = parent / (project.path().stem().string() + "-export");
            const Deliverables written =
                TRY(softsensor::exportEverything(project, folder, Overwrite::OwnFilesOnly, tools, job));
            return announce(
                session,
                "the PDF, the CSV, " + qt(counted(std::ssize(written.designFolders), "VHDL folder")) + " and " +
                    qt(counted(std::ssize(written.bitstreams), "bitstream")),
                folder,
                written.bitstreams.size() == 1
                    ? " The file for the FPGA is " + qt(written.bitstreams.front().lexically_relative(folder)) + "."
                    : "");
        });
}

void exportReport(Session& session, const fs::path& file) {
    session.submit("Export " + qt(file.filename()),
                   [=, &session](Project& project, const Toolbox& tools, const JobContext& job) -> Result<Finish> {
                       TRY(softsensor::exportReport(project, file, kAskedInDialog, tools, job));
                       return announce(session, "the report", file);
                   });
}

void saveFile(Session& session, const QString& what, const fs::path& file, const std::string& bytes) {
    const Result<void> written = writeFile(file, bytes);
    written ? announce(session, what, file)() : session.report(written.error());
}

}  // namespace softsensor::actions
