#include "session/session.h"

#include <QJsonDocument>
#include <QJsonObject>

#include "search/ranking.h"
#include "session/large_value.h"
#include "session/project_places.h"
#include "session/text.h"
#include "workflow/user_settings.h"

namespace softsensor {
namespace {

constexpr const char* kViewSetting = "window";
constexpr int kFollowMilliseconds = 250;
constexpr int kStoreMilliseconds = 700;

std::string encodeView(const ViewState& view) {
    const auto number = [](const auto& value) { return value ? QJsonValue(qint64{*value}) : QJsonValue(); };
    const QJsonObject json{{"page", qt(nameOf(view.page))},
                           {"dataset", number(view.dataset)},
                           {"model", number(view.model)},
                           {"fold", number(view.fold)},
                           {"build", number(view.build)},
                           {"target", static_cast<qint64>(view.target)},
                           {"trainsAllDatasets", view.trainsAllDatasets}};
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

/// Whatever is missing or unreadable keeps its default.
ViewState decodeView(const std::string& text, const ProjectContents& contents) {
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    const auto number = [&json](const char* key) {
        return json[key].isDouble() ? std::optional(json[key].toInt()) : std::nullopt;
    };
    const PageId page = parseName<PageId>(json["page"].toString().toStdString()).value_or(PageId::Start);
    const PageId firstPage = contents.models.empty() ? PageId::Data : PageId::Results;
    return {.page = page == PageId::Start ? firstPage : page,
            .dataset = number("dataset"),
            .model = number("model"),
            .fold = number("fold"),
            .build = number("build"),
            .target = static_cast<std::size_t>(number("target").value_or(0)),
            .trainsAllDatasets = json["trainsAllDatasets"].toBool(true)};
}

Result<std::shared_ptr<const ProjectContents>> readContents(const Project& project) {
    return shareLarge(TRY(project.contents()));
}

}  // namespace

Session::Session() {
    writer_.setMaxThreadCount(1);
    storeTimer_.setSingleShot(true);
    storeTimer_.setInterval(kStoreMilliseconds);
    followTimer_.setInterval(kFollowMilliseconds);
    connect(&storeTimer_, &QTimer::timeout, this, &Session::storeNow);
    connect(&followTimer_, &QTimer::timeout, this, &Session::followJobs);
    connect(&jobs_, &JobQueue::submitted, &followTimer_, qOverload<>(&QTimer::start));
    connect(&jobs_, &JobQueue::failed, this, &Session::report);
    editGrid(grid_);
}

Session::~Session() {
    if (storeTimer_.isActive()) {
        storeNow();
    }
}

void Session::submit(const QString& title, ProjectWork work) {
    // Only a job's finish replaces project_, so it cannot change while a job runs.
    jobs_.submit(title, [this, work = std::move(work)](const JobContext& job) -> Result<Finish> {
        Result<Finish> outcome = work(*project_, TRY(loadToolbox()), job);
        const auto contents = TRY(readContents(*project_));
        QMetaObject::invokeMethod(
            this, [this, contents] { setContents(contents); }, Qt::QueuedConnection);
        return outcome;
    });
}

TrainObserver Session::observer() {
    return {.onEpoch = [this](const LiveLoss& epoch) { curves_.add(epoch); },
            .onProjectChanged = [this] { isOutOfDate_ = true; }};
}

void Session::followJobs() {
    const std::optional<LiveCurve> curve = curves_.poll();
    if (!jobs_.isBusy()) {
        followTimer_.stop();
        return;
    }
    if (curve) {
        emit lossArrived(*curve);
    }
    if (!reader_.isBusy() && isOutOfDate_.exchange(false)) {
        reader_.run([project = project_] { return readContents(*project); },
                    [this](const auto& contents) { contents ? setContents(*contents) : report(contents.error()); });
    }
}

void Session::setContents(std::shared_ptr<const ProjectContents> contents) {
    reader_.drop();
    contents_ = std::move(contents);
    emit changed();
}

Result<Finish> Session::adopt(Project project) {
    const auto contents = TRY(readContents(project));
    const Result<Study> stored = loadPlan(project);
    const ViewState view = decodeView(TRY(project.setting(kViewSetting)), *contents);
    rememberProject(project.path());
    return [this, contents, stored, view, opened = std::make_shared<Project>(std::move(project))] {
        if (storeTimer_.isActive()) {
            storeNow();
        }
        jobs_.cancelAll();  // Those that wait were meant for the project before.
        reader_.drop();
        project_ = opened;
        contents_ = contents;
        view_ = view;
        const Study plan = stored.value_or(Study{});
        replacePlan(plan.grid, plan.hardware);
        storeTimer_.stop();  // Merely opening a project writes nothing to it.
        if (!stored) {
            report(stored.error());
        }
    };
}

void Session::saveAs(const std::filesystem::path& path) {
    storeNow();
    submit("Save as " + qt(path.filename()), [this, path](Project& old, const auto&, const auto&) -> Result<Finish> {
        writer_.waitForDone();
        std::error_code ignored;
        if (std::filesystem::equivalent(path, old.path(), ignored)) {
            return Finish();
        }
        TRY(old.saveCopy(path));
        rememberProject(path);
        return [this, path, copy = std::make_shared<Project>(TRY(Project::open(path)))] {
            const std::filesystem::path before = std::exchange(project_, copy)->path();
            if (isUnnamedProject(before)) {
                writer_.waitForDone();
                std::error_code leftBehind;
                std::filesystem::remove(before, leftBehind);
            }
            storeSoon();
            notify({.text = "The project now lives in " + qt(path) + ".", .location = path});
        };
    });
}

void Session::setView(const ViewState& view) {
    if (view != view_) {
        view_ = view;
        storeSoon();
    }
}

void Session::selectModel(std::optional<ModelId> id) {
    ViewState view = view_;
    view.model = id;
    if (const ModelRecord* record = id ? contents_->model(*id) : nullptr) {
        view.dataset = record->dataset;
    }
    if (view != view_) {
        view.fold.reset();
        view.build.reset();
    }
    setView(view);
}

void Session::selectFold(int fold) {
    selectModel(modelId());
    select(&ViewState::fold, fold);
}

void Session::selectBuild(BuildId id) {
    const auto build = std::ranges::find(contents_->builds, id, &BuildRecord::id);
    if (build != contents_->builds.end()) {
        selectModel(build->target.model);
        select(&ViewState::fold, build->target.fold);
        select(&ViewState::build, id);
    }
}

const DatasetRecord* Session::dataset() const {
    const DatasetRecord* chosen = view_.dataset ? contents_->dataset(*view_.dataset) : nullptr;
    return chosen != nullptr || contents_->datasets.empty() ? chosen : &contents_->datasets.front();
}

const ModelRecord* Session::model() const {
    const DatasetRecord* data = dataset();
    if (data == nullptr) {
        return nullptr;
    }
    const ModelRecord* chosen = view_.model ? contents_->model(*view_.model) : nullptr;
    if (chosen != nullptr && chosen->dataset == data->id) {
        return chosen;
    }
    if (ranked_.sees(contents_, data->id)) {
        const ModelRecord* best = bestModel(*contents_, data->id);
        const auto first = std::ranges::find(contents_->models, data->id, &ModelRecord::dataset);
        defaultModel_ = best != nullptr || first == contents_->models.end() ? best : &*first;
    }
    return defaultModel_;
}

const FoldSummary* Session::fold() const {
    const ModelRecord* record = model();
    if (record == nullptr) {
        return nullptr;
    }
    const FoldSummary* chosen = view_.fold && view_.model == record->id ? record->fold(*view_.fold) : nullptr;
    return chosen != nullptr && !chosen->failure ? chosen : bestFold(*record, dataset()->info);
}

std::size_t Session::target() const {
    return dataset() != nullptr && view_.target < dataset()->info.scoredTargets() ? view_.target : 0;
}

void Session::editGrid(const Result<Grid>& typed) {
    gridSize_ = typed.and_then(expandGrid).map([](const std::vector<ModelSpec>& specs) { return specs.size(); });
    if (gridSize_) {
        grid_ = *typed;
    }
    storeSoon();
}

void Session::editHardware(const HardwarePlan& hardware) {
    hardware_ = hardware;
    storeSoon();
}

void Session::replacePlan(const Grid& grid, const HardwarePlan& hardware) {
    grid_ = grid;
    hardware_ = hardware;
    emit planReplaced();
    editGrid(grid);
}

void Session::report(const Error& error) {
    notify({.text = qt(error), .isError = true});
}

void Session::storeSoon() {
    if (project_) {
        storeTimer_.start();
    }
    emit changed();
}

void Session::storeNow() {
    storeTimer_.stop();
    writer_.start([this, project = project_, grid = grid_, hardware = hardware_, view = encodeView(view_)] {
        const Result<void> stored =
            storePlan(*project, grid, hardware).and_then([&] { return project->storeSetting(kViewSetting, view); });
        if (!stored) {
            QMetaObject::invokeMethod(
                this, [this, error = stored.error()] { report(error); }, Qt::QueuedConnection);
        }
    });
}

}  // namespace softsensor
